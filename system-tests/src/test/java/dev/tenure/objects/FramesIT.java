package dev.tenure.objects;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.harness.Built;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.inspector.classpath.ClassPath;
import dev.tenure.inspector.classpath.JavaHome;
import dev.tenure.inspector.frames.Frames;
import dev.tenure.inspector.frames.MethodFrame;
import dev.tenure.inspector.frames.StackModel;
import dev.tenure.inspector.scratch.ScratchJvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FramesIT {
    private static final String SOURCE = """
            import java.lang.ref.WeakReference;
            import java.util.List;
            public class Deep {
                static int depth;
                static WeakReference<Object> watched;

                static void bare() { depth++; bare(); }
                static void wide(long a, int b) { long c = a, d = a, e = a; double f = b; depth++; wide(c + d + e, (int) f); }
                static long waiting(long n) { depth++; return n + (n * (n - waiting(n + 1))); }
                synchronized void locked(Object o) { synchronized (o) { depth++; locked(o); } }

                static Object watch() { Object o = new byte[64]; watched = new WeakReference<>(o); return o; }
                static boolean kept() { System.gc(); return watched.get() != null; }
                static boolean stale() { { Object big = watch(); big.hashCode(); } return kept(); }
                static boolean nulled() { { Object big = watch(); big = null; } return kept(); }
                static boolean reused() { { Object big = watch(); big.hashCode(); } int next = 0; return kept(); }
                static boolean branched() { if (depth >= 0) { Object big = watch(); big.hashCode(); } return kept(); }

                int kinds(List<String> list, long n) {
                    Runnable task = () -> {};
                    list.add(new String("x").trim());
                    return Long.hashCode(n);
                }

                public static void main(String[] args) {
                    for (int i = 0; i < 4; i++) {
                        depth = 0;
                        try {
                            if (i == 0) bare(); else if (i == 1) wide(1, 2); else if (i == 2) waiting(0);
                            else new Deep().locked(args);
                        } catch (StackOverflowError e) {
                            System.out.println(depth);
                        }
                    }
                    System.out.println(stale() + "\\n" + nulled() + "\\n" + reused() + "\\n" + branched());
                }
            }
            """;

    @TempDir
    static Path directory;

    private static Path classes;

    @BeforeAll
    static void compile() throws IOException {
        classes = Sources.compile(directory, "Deep", SOURCE, "-g", "--release", "8");
    }

    @ParameterizedTest
    @MethodSource("dev.tenure.harness.Jdk#all")
    void depthsAndStaleSlotsAreThoseOfARealRun(Jdk jdk) {
        List<String> real = Fork.run(directory, jdk.java(), "-Xint", "-Xss700k", "-cp", classes, "Deep")
                .succeeded()
                .out()
                .lines()
                .toList();
        JavaHome home = JavaHome.at(jdk.home());
        StackModel stack = StackModel.measure(new ScratchJvm(home, Built.METER, List.of("-Xss700k")));
        List<String> methods = List.of("bare", "wide", "waiting", "locked", "stale", "nulled", "reused", "branched");
        try (ClassPath classPath = new ClassPath(home, classes.toString())) {
            for (int i = 0; i < methods.size(); i++) {
                MethodFrame frame = Frames.of(classPath.named("Deep"), methods.get(i), stack)
                        .get(0);
                if (i < 4) {
                    assertThat(frame.maxDepth())
                            .as(frame.name())
                            .isCloseTo(Long.parseLong(real.get(i)), withinPercentage(1));
                } else {
                    assertThat(frame.staleSlots())
                            .as(frame.name())
                            .hasSize(real.get(i).equals("true") ? 1 : 0);
                }
            }
        }
    }

    @Test
    void slotsCallsAndConstantsAreThoseOfJavap() {
        JsonNode kinds = Fork.tenure(directory, "frames", "Deep#kinds", "--cp", classes, "--json")
                .json()
                .at("/methods/0");
        assertThat(kinds.get("locals").findValuesAsText("name")).containsExactly("this", "list", "n", "task");
        assertThat(kinds.get("locals").findValuesAsText("slot")).containsExactly("0", "1", "2", "4");
        assertThat(kinds.get("calls").findValuesAsText("kind"))
                .containsExactly("dynamic", "special", "virtual", "interface", "static");

        String javap = Fork.run(directory, Jdk.current().tool("javap"), "-v", "-cp", classes, "Deep")
                .out();
        assertThat(kinds.get("constants"))
                .hasSize(7)
                .allSatisfy(entry -> assertThat(javap)
                        .contains("#" + entry.get("index") + " = "
                                + entry.get("kind").asText()));
        assertThat(javap).contains("stack=" + kinds.get("operandSlots") + ", locals=" + kinds.get("localSlots"));
    }

    @Test
    void pointsOutAStaleSlotEvenWithoutNames() throws IOException {
        Path bare = Sources.compile(directory, "Deep", SOURCE, "-g:none");
        assertThat(Fork.tenure(directory, "frames", "Deep", "--cp", bare)
                        .succeeded()
                        .out())
                .contains("stale: slot 0 is never read again")
                .doesNotContain("nulled: slot", "reused: slot");
    }

    @Test
    void suggestsANearMethod() {
        assertThat(Fork.tenure(directory, "frames", "Deep#wdie", "--cp", classes)
                        .failure(1))
                .contains("Did you mean wide?");
    }
}
