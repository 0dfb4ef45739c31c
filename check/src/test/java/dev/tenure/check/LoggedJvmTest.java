package dev.tenure.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.analysis.gclog.GcLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LoggedJvmTest {
    @TempDir
    Path directory;

    @Test
    void aLogThatNamesNoJdkIsGivenNoneAndCmsStillHasRules() throws IOException {
        Check check = check("""
                [0.018s][info][gc] Using Concurrent Mark Sweep
                [0.018s][info][gc,heap,coops] Heap address: 0x00000000fc000000, size: 64 MB, Compressed Oops mode: 32-bit
                """);

        assertThat(check.jdk()).isNull();
        assertThat(check.notes()).anyMatch(note -> note.contains("those of JDK 11"));
        assertThat(check.comparisons())
                .filteredOn(row -> row.name() == Quantity.MAX_HEAP)
                .extracting(Comparison::rules)
                .containsExactly(64L << 20);
    }

    @Test
    void aLogThatNamesItsJdkIsBelieved() throws IOException {
        Check check = check("""
                [0.007s][info][gc] Using G1
                [0.009s][info][gc,init] Version: 21.0.10+7 (release)
                """);

        assertThat(check.jdk()).isEqualTo(21);
        assertThat(check.notes()).noneMatch(note -> note.contains("JDK"));
    }

    private Check check(String log) throws IOException {
        Path file = Files.writeString(directory.resolve("gc.log"), log);
        return Check.ofHistory(listener -> GcLog.read(List.of(file), listener), List.of());
    }
}
