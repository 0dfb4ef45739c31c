package dev.tenure.inspector.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.protocol.ControlGroups;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResidentTest {
    @TempDir
    Path hierarchy;

    private void write(String file, String limit) throws IOException {
        Files.createDirectories(hierarchy.resolve(file).getParent());
        Files.writeString(hierarchy.resolve(file), limit + "\n");
    }

    @Test
    void theTightestLimitOfAnyAncestorCounts() throws IOException {
        write("pod/memory.max", "1000");
        write("pod/app/memory.max", "max");
        write("memory/memory.limit_in_bytes", "9223372036854771712");
        write("memory/job/memory.limit_in_bytes", "2000");

        assertThat(ControlGroups.memoryLimit("0::/pod/app\n", hierarchy.toFile()))
                .isEqualTo(1000);
        assertThat(ControlGroups.memoryLimit("4:memory:/job/step\n3:cpu:/pod\n", hierarchy.toFile()))
                .isEqualTo(2000);
        assertThat(ControlGroups.memoryLimit("4:memory:/\n0::/\n", hierarchy.toFile()))
                .isNull();
    }

    @Test
    void sortsMappingsByUse() {
        String smaps = mapping("10000-50000 rw-p", "", 100, 100) // three quarters of it are heap
                + mapping("60000-64000 ---p", "", 0, 0)
                + mapping("64000-90000 rw-p", "", 8, 8) // above a guard: a stack
                + mapping("a0000-b0000 rwxp", "", 16, 16)
                + mapping("b0000-c0000 r-xp", "/opt/my jdk/libjvm.so", 32, 4)
                + mapping("c0000-d0000 rw-s", "/memfd:java_heap (deleted)", 60, 20);

        assertThat(Mappings.parse(smaps, LongStream.of(0x10000, 0x40000).summaryStatistics()))
                .isEqualTo(new Mappings(176 << 10, 95 << 10, 16 << 10, 64 << 10, 8 << 10, 32 << 10));
    }

    private static String mapping(String range, String name, int rss, int pss) {
        return range + " 00000000 00:00 0   " + name + "\nSize: 1 kB\nRss:  " + rss + " kB\nPss:  " + pss + " kB\n";
    }
}
