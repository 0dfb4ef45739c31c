package dev.tenure.lab.catalogue;

import dev.tenure.inspector.attach.Connection;
import dev.tenure.inspector.attach.Jvms;
import dev.tenure.inspector.frames.MethodFrame;
import dev.tenure.inspector.threads.ThreadReport;
import dev.tenure.inspector.threads.ThreadReport.JvmThread;
import dev.tenure.lab.bench.Bench;
import dev.tenure.lab.bench.ExperimentFailure;
import dev.tenure.lab.bench.NotApplicable;
import dev.tenure.lab.bench.Observation;
import dev.tenure.lab.bench.Run;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

final class LanguageClaims {
    private static final Duration SAMPLE = Duration.ofMillis(150);
    private static final int MOST_SAMPLES = 20;
    private static final List<String> CLASSIC_FLAGS = List.of(
            "PrintGCDetails", "PrintTenuringDistribution", "UseParNewGC", "UseConcMarkSweepGC", "UseParallelOldGC");

    private LanguageClaims() {}

    static List<Claim> all() {
        return List.of(
                new Claim(
                                "constant-inlining",
                                "A class's static initialiser does not run when only its literal constant is used.")
                        .run("Constants", "")
                        .predicts("A literal static final runs no initialiser. A computed one does.")
                        .judge(LanguageClaims::constants)
                        .rule(
                                "javac copies the value into the reader's own constant pool, so the JVM never sees the field."),
                new Claim(
                                "static-dynamic-dispatch",
                                "A variable's type picks the overload, and its object's class picks the override.")
                        .run("Dispatch", "")
                        .predicts("For a Cat in a variable of type Animal: Animal's overload, and Cat's override.")
                        .judge(LanguageClaims::dispatch)
                        .rule("""
                                javac writes one method descriptor into the call, preferring widening to boxing and boxing
                                to varargs. The JVM then looks that descriptor up in the receiver's class."""),
                new Claim(
                                "invoke-opcodes",
                                "javac emits invokespecial for a private call, as for a constructor or super call.")
                        .run("Bytecode", "")
                        .predicts("This JDK's javac emits invokespecial for all three.")
                        .judge(bench -> opcodes(bench.compiledFrame("calls")))
                        .onlyWhen("the class is compiled for Java 10 or older")
                        .side(
                                "compiled for Java 8",
                                "",
                                bench -> opcodes(bench.compiledFrame("calls", "-source", "8", "-target", "8")))
                        .rule("""
                                Since Java 11, nested classes may call each other's private methods directly, and javac uses
                                invokevirtual for private calls. They are still not dispatched."""),
                new Claim("volatile-visibility", "A write to a volatile field becomes visible to other threads.")
                        .run("Visibility", "-Xbatch")
                        .predicts("A loop on a volatile flag ends when another thread sets the flag.")
                        .judge(LanguageClaims::visibility)
                        .rule("""
                                The compiler may not keep a volatile field in a register, as it does a plain one. An increment
                                is still a read and a write, between which another thread can come."""),
                new Claim(
                                "deadlock-diagnosis",
                                "A thread dump from jstack points out threads that block each other for good.")
                        .run("Deadlock", "")
                        .predicts("With two threads that wait for each other, jstack finds one Java-level deadlock.")
                        .judge(bench -> bench.watch(process -> deadlock(bench, process.pid())))
                        .rule(
                                "A thread dump follows each blocked thread to the owner of its lock, and looks for a cycle."),
                new Claim(
                                "hot-thread-diagnosis",
                                "To find a busy thread in jstack, search for its system id in hexadecimal.")
                        .run("HotThread", "")
                        .predicts("jstack shows the spinning thread with nid=0x and that id.")
                        .judge(bench -> bench.watch(process -> hotThread(bench, process.pid())))
                        .rule("""
                                nid is the system's id of the thread. JDK 17 prints it in hexadecimal, and JDK 21 in decimal.
                                'tenure threads' does the whole search."""),
                new Claim("legacy-tools-flags", "The JDK accepts jmap -heap, and the GC flags that old tutorials use.")
                        .run("Deadlock", "")
                        .predicts("jmap takes -heap, and the JVM starts with each of "
                                + String.join(", ", CLASSIC_FLAGS) + ".")
                        .judge(LanguageClaims::legacy)
                        .rule("""
                                JDK 9 moved jmap -heap to jhsdb and the Print flags to -Xlog, and JDK 14 removed CMS. Use
                                'tenure status', or jcmd with GC.heap_info, and -Xlog:gc*,gc+age=trace."""));
    }

    private static Observation constants(Bench bench) {
        boolean byLiteral = bench.run().yes("initialised by the literal");
        boolean byComputed = bench.run().yes("initialised by the computed value");
        return Observation.of(
                !byLiteral && byComputed,
                "The initialiser %s after the literal was read, and %s after the computed value.",
                byLiteral ? "had run" : "had not run",
                byComputed ? "had" : "had not");
    }

    private static Observation dispatch(Bench bench) {
        Run run = bench.run();
        return Observation.of(
                run.is("overload", "Animal") && run.is("override", "Cat"),
                "%s's overload and %s's override ran. For a char, the order of preference is %s.",
                run.text("overload"),
                run.text("override"),
                run.text("preference"));
    }

    private static Observation opcodes(MethodFrame frame) {
        List<String> kinds =
                frame.calls().stream().map(call -> "invoke" + call.kind()).toList();
        return Observation.of(
                kinds.stream().limit(3).allMatch("invokespecial"::equals),
                "Constructor: %s. Super: %s. Private: %s. Final: %s. Static: %s. Interface: %s.",
                kinds.toArray());
    }

    private static Observation visibility(Bench bench) {
        Run run = bench.run();
        return Observation.of(
                run.is("volatile loop", "ended"),
                "The volatile loop %s, and one on a plain flag %s. Of 2,000,000 volatile increments, %,d counted.",
                run.text("volatile loop"),
                run.text("plain loop"),
                run.number("increments of 2000000"));
    }

    /** Tenure attaches first, as it refuses where jstack's signal would be ignored or fatal. */
    private static Connection connect(long pid) {
        return Connection.to(Jvms.find(Long.toString(pid)));
    }

    private static String jstack(Bench bench, long pid) {
        Run jstack = bench.tool("jstack", pid);
        if (jstack.exitCode() != 0) {
            throw new ExperimentFailure(
                    "jstack failed: " + jstack.output().lines().findFirst().orElse("") + ". Check the JDK.");
        }
        return jstack.output();
    }

    private static Observation deadlock(Bench bench, long pid) {
        List<List<String>> cycles =
                ThreadReport.take(connect(pid), Duration.ofMillis(1), false).deadlocks();
        boolean found = jstack(bench, pid).contains("Found one Java-level deadlock");
        return Observation.of(
                found,
                "jstack found %s. 'tenure threads' names %s.",
                found ? "one" : "none",
                cycles.isEmpty() ? "none" : String.join(" and ", cycles.get(0)));
    }

    private static Observation hotThread(Bench bench, long pid) {
        Connection connection = connect(pid);
        JvmThread busiest = Stream.generate(() -> ThreadReport.take(connection, SAMPLE, false))
                .limit(MOST_SAMPLES)
                .flatMap(report -> report.threads().stream())
                .filter(thread -> thread.cpu() > 0 && !thread.stack().isEmpty())
                .findFirst()
                .orElseThrow(() -> new NotApplicable("This system does not show the processor time of threads."));
        String nid = jstack(bench, pid)
                .lines()
                .filter(line -> line.startsWith("\"" + busiest.name() + "\""))
                .map(line -> line.replaceFirst(".* (nid=\\w+).*", "$1"))
                .findFirst()
                .orElse("no such thread");
        return Observation.of(
                nid.equals("nid=0x" + Long.toHexString(busiest.nativeId())),
                "The busiest thread, '%s', has the id %d (0x%x). jstack shows %s.",
                busiest.name(),
                busiest.nativeId(),
                busiest.nativeId(),
                nid);
    }

    private static Observation legacy(Bench bench) {
        List<String> refused = new ArrayList<>();
        // A jmap that knows the option may still be forbidden to trace a process, which is not its doing.
        if (bench.watch(process -> bench.tool("jmap", "-heap", process.pid()))
                .output()
                .matches("(?s).*(jhsdb|Usage:\\s+jmap).*")) {
            refused.add("jmap -heap");
        }
        CLASSIC_FLAGS.stream().filter(flag -> !bench.accepts("-XX:+" + flag)).forEach(refused::add);
        return Observation.of(
                refused.isEmpty(), "Refused: %s.", refused.isEmpty() ? "none" : String.join(", ", refused));
    }
}
