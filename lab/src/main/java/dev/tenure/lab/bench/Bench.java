package dev.tenure.lab.bench;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.site.Measure;
import dev.tenure.analysis.site.Sites;
import dev.tenure.inspector.agent.AgentLoader;
import dev.tenure.inspector.classpath.ClassPath;
import dev.tenure.inspector.classpath.JavaHome;
import dev.tenure.inspector.frames.Frames;
import dev.tenure.inspector.frames.MethodFrame;
import dev.tenure.inspector.frames.StackModel;
import dev.tenure.inspector.scratch.ScratchJvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One program on one JDK, under one setting. It notes each command that it runs and each exhibit that it makes.
 *
 * <p>A method's {@code pinned} words are flags and arguments that an experiment varies itself. They go on top of all
 * others, the learner's included.
 */
public final class Bench {
    private final Forks forks;
    private final Kit kit;
    private final JavaHome home;
    private final Words setting;
    private final List<String> learnerFlags;
    private final Set<List<String>> commands = new LinkedHashSet<>();
    private final List<Exhibit> exhibits = new ArrayList<>();
    private String program;

    /** The setting includes the learner's flags. They are named again, as a JVM's refusal of one is no finding. */
    public Bench(Forks forks, Kit kit, JavaHome home, String program, Words setting, List<String> learnerFlags) {
        this.forks = forks;
        this.kit = kit;
        this.home = home;
        this.program = program;
        this.setting = setting;
        this.learnerFlags = learnerFlags;
    }

    public List<List<String>> commands() {
        return List.copyOf(commands);
    }

    public List<Exhibit> exhibits() {
        return List.copyOf(exhibits);
    }

    /** Goes on with another program. */
    public Bench withProgram(String other) {
        program = other;
        return this;
    }

    public Run run() {
        return run("");
    }

    public Run run(String pinned) {
        return checked(fork(command(pinned)));
    }

    /** Whether the JVM starts with a flag. */
    public boolean accepts(String pinned) {
        Run run = fork(command(pinned));
        return refusal(run).isEmpty() && checked(run).exitCode() == 0;
    }

    /** Runs with a GC log, for {@link Run#pauses}. */
    public Run logged(String pinned) {
        String log = home.feature() == 8
                ? "-Xloggc:" + Run.GC_LOG + " -XX:+PrintGCDetails -XX:+PrintTenuringDistribution"
                : "-Xlog:gc*,gc+age=trace:file=" + Run.GC_LOG;
        return run(pinned + " " + log);
    }

    /** Runs a program that prints its steps, and sets the simulator's collections beside the real ones. */
    public Run replayed(String title, String pinned) {
        Run run = logged(pinned);
        exhibits.add(Replays.of(title, run, setting.under(Words.of(pinned)).flags(), home.feature()));
        return run;
    }

    /** Runs in an address space of 1.5 GB. The C library's heap is set aside early, so that stacks run out first. */
    public Run inSmallAddressSpace(String pinned) {
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new NotApplicable("Only Linux enforces a limit on address space.");
        }
        List<String> command = new ArrayList<>(List.of(
                "sh", "-c", "ulimit -v 1500000 && MALLOC_ARENA_MAX=1 MALLOC_TOP_PAD_=67108864 exec \"$@\"", "sh"));
        command.addAll(command(pinned));
        return checked(fork(command));
    }

    /** Looks at a program while it waits. */
    public <T> T watch(Function<ProcessHandle, T> look) {
        List<String> command = command("");
        commands.add(command);
        return forks.watch(command, this::checked, process -> look.apply(process.toHandle()));
    }

    /** Runs one of the JDK's own tools. It may fail. */
    public Run tool(String name, Object... arguments) {
        return fork(toolCommand(name, Stream.of(arguments).map(String::valueOf)));
    }

    /** Shows {@code tenure frames} for a method of the program, and returns it. */
    public MethodFrame frame(String method, String pinned) {
        return frameIn(kit.demoApps(), Source.PACKAGE + "." + program, method, pinned);
    }

    /** The same, with the program compiled by this JDK's own javac. */
    public MethodFrame compiledFrame(String method, String... javacFlags) {
        run();
        String file = program + ".java";
        List<String> command = toolCommand(
                "javac", Stream.concat(Stream.of(javacFlags), Stream.of("-J-XX:TieredStopAtLevel=1", "-g", file)));
        commands.add(command);
        Run javac = checked(forks.run(command, Map.of(file, Source.of(kit.demoApps(), program))));
        return frameIn(javac.directory(), program, method, "");
    }

    /** Shows {@code tenure sites --by eliminated} for the program, from a run of its own in a heap with room for the agent. */
    public void showEliminated(String pinned) {
        if (home.feature() < AgentLoader.OLDEST_JDK) {
            return;
        }
        Words agent = new Words(
                List.of("-Xmx64m", "-javaagent:" + kit.agent() + "=out=run.tenure,sampler=probes"), List.of());
        Run run = checked(fork(command(setting.under(Words.of(pinned)).under(agent))));
        RecordedRun recorded = RecordedRun.read(run.directory().resolve("run.tenure"));
        String own = Source.PACKAGE + "." + program;
        exhibits.add(new Exhibit.Eliminations(Sites.of(recorded, Measure.ELIMINATED, sample -> true).ranked().stream()
                .filter(site -> site.key().frame().className().equals(own))
                .map(Exhibit.Elimination::of)
                .filter(site -> site.allocatedBytes() + site.eliminatedBytes() > 1 << 20)
                .toList()));
    }

    private MethodFrame frameIn(Path classes, String type, String method, String pinned) {
        List<String> stackSize = setting.under(Words.of(pinned)).flags().stream()
                .filter(flag -> flag.startsWith("-Xss"))
                .toList();
        ScratchJvm scratch = new ScratchJvm(home, kit.meter(), stackSize);
        StackModel stack = forks.once(scratch, () -> StackModel.measure(scratch));
        try (ClassPath classPath = new ClassPath(home, classes.toString())) {
            MethodFrame frame = Frames.of(classPath.named(type), method, stack).get(0);
            exhibits.add(new Exhibit.StackFrame(frame));
            return frame;
        }
    }

    private List<String> toolCommand(String name, Stream<String> arguments) {
        Path tool = home.launcher().resolveSibling(name);
        if (!Files.isExecutable(tool) && !Files.exists(tool.resolveSibling(name + ".exe"))) {
            throw new NotApplicable("This Java has no " + name + ".");
        }
        return Stream.concat(Stream.of(tool.toString()), arguments).toList();
    }

    private List<String> command(String pinned) {
        return command(setting.under(Words.of(pinned)));
    }

    private List<String> command(Words words) {
        List<String> command = new ArrayList<>(List.of(home.launcher().toString()));
        command.addAll(words.flags());
        command.addAll(List.of("-cp", kit.demoApps().toString(), Source.PACKAGE + "." + program));
        command.addAll(words.arguments());
        return List.copyOf(command);
    }

    private Run fork(List<String> command) {
        commands.add(command);
        return forks.run(command, Map.of());
    }

    private Optional<String> refusal(Run run) {
        return run.refusedFlag().filter(refused -> learnerFlags.stream().noneMatch(flag -> flag.contains(refused)));
    }

    private Run checked(Run run) {
        refusal(run).ifPresent(flag -> {
            throw new NotApplicable("This JVM refuses " + flag + ", which the experiment needs.");
        });
        if (run.exitCode() != 0) {
            String remedy = learnerFlags.isEmpty() ? "Check the JDK, or try another." : "Change the flags after '--'.";
            throw new ExperimentFailure("exit code " + run.exitCode() + ": " + run.complaint() + ". " + remedy);
        }
        if (!run.all("not applicable").isEmpty()) {
            throw new NotApplicable(run.text("not applicable"));
        }
        return run;
    }
}
