package dev.tenure.inspector.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class ThreadDumpTest {
    @Property(tries = 200, seed = "1")
    void readsAnyName(@ForAll @StringLength(max = 12) @Chars({'a', '"', ' ', '\n', '\r', '#', '1', '\t'}) String name) {
        String thread =
                "\"" + name + "\" #9 daemon prio=5 os_prio=0 cpu=1,50ms elapsed=1,00s tid=0x1 nid=0x1f runnable\n"
                        + "   java.lang.Thread.State: WAITING (on object monitor)\n"
                        + "\tat a.B.c(app@1/B.java:7)\n"
                        + "\t- waiting on <0x00ab> (a a.Lock)\n"
                        + "\t- locked <0x00ab> (a a.Lock)\n\n";
        ThreadDump.Entry expected =
                new ThreadDump.Entry(name, 31, true, "WAITING", 1_500_000L, List.of("a.B.c:7"), List.of(), "a.Lock@ab");

        assertThat(ThreadDump.parse("Full thread dump\n\n" + thread + thread).threads())
                .containsExactly(expected, expected);
    }

    @Test
    void readsExtendedThreadInfo() {
        String dump = "\"main\" #1 prio=5 os_prio=0 cpu=9.10ms elapsed=1.00s allocated=493K defined_classes=470 "
                + "tid=0x1 nid=0x1f runnable\n";

        assertThat(ThreadDump.parse(dump).threads())
                .extracting(ThreadDump.Entry::name)
                .containsExactly("main");
    }

    @Test
    void aThreadQueuedBehindADeadlockIsNotInItsCycle() {
        String dump = "\nFound one Java-level deadlock:\n====\n" + waits("queued", "a") + waits("a", "b")
                + waits("b", "a") + "\nJava stack information for the threads listed above:\n";

        assertThat(ThreadDump.parse(dump).deadlocks()).containsExactly(List.of("a", "b"));
    }

    private static String waits(String thread, String holder) {
        return "\"" + thread + "\":\n  waiting to lock monitor 0x1,\n  which is held by \"" + holder + "\"\n";
    }
}
