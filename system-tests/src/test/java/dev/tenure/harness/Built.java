package dev.tenure.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.tools.ToolProvider;

/** Where the build left the things under test. */
public final class Built {
    public static final Path ROOT = Path.of(System.getProperty("tenure.root")).normalize();
    public static final Path CLI = ROOT.resolve("cli/target/tenure.jar");
    public static final Path AGENT = ROOT.resolve("cli/target/lib/tenure-agent.jar");
    public static final Path DEMO_APPS = ROOT.resolve("cli/target/lib/tenure-demo-apps.jar");
    public static final Path METER = ROOT.resolve("cli/target/lib/tenure-meter.jar");
    public static final Path WORKLOADS = ROOT.resolve("benchmarks/workloads/target/workloads.jar");
    public static final Path ASYNC_PROFILER = ROOT.resolve("benchmarks/suite/target/lib/async-profiler.jar");
    public static final Path HOSTS = ROOT.resolve("benchmarks/hosts/target/hosts.jar");

    /** The class path of the programs that tests run as targets. */
    public static final Path PROGRAMS = ROOT.resolve("system-tests/target/test-classes");

    private static final Map<Class<?>, Path> FOR_JAVA_8 = new ConcurrentHashMap<>();

    private Built() {}

    /** One of the libraries that the hosts' module fetches. */
    public static Path hostLibrary(String artifact) {
        return HOSTS.resolveSibling("lib").resolve(artifact + ".jar");
    }

    /** A class path on which any JDK can run this program, which must be one file. */
    public static Path compiledForJava8(Class<?> program) {
        return FOR_JAVA_8.computeIfAbsent(program, Built::compile);
    }

    private static Path compile(Class<?> program) {
        try {
            // A directory of its own, as the tests' other JVM compiles it too while this one's targets start.
            Path classes = Files.createTempDirectory(PROGRAMS.getParent(), "java8");
            Path source = ROOT.resolve(
                    "system-tests/src/test/java/" + program.getName().replace('.', '/') + ".java");
            int code = ToolProvider.getSystemJavaCompiler()
                    .run(
                            null,
                            null,
                            null,
                            "--release=8",
                            "-Xlint:-options",
                            "-proc:none",
                            "-d",
                            "" + classes,
                            "" + source);
            assertThat(code).isZero();
            return classes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
