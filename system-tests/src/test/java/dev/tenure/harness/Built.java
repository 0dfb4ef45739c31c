package dev.tenure.harness;

import java.nio.file.Path;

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

    private Built() {}

    /** One of the libraries that the hosts' module fetches. */
    public static Path hostLibrary(String artifact) {
        return HOSTS.resolveSibling("lib").resolve(artifact + ".jar");
    }
}
