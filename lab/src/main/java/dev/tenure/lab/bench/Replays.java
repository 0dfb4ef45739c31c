package dev.tenure.lab.bench;

import com.sun.management.OperatingSystemMXBean;
import dev.tenure.analysis.history.Change;
import dev.tenure.analysis.history.GcEvent;
import dev.tenure.lab.bench.Exhibit.Step;
import dev.tenure.simulator.Promotion;
import dev.tenure.simulator.PromotionRule;
import dev.tenure.simulator.Rule;
import dev.tenure.simulator.SimulatedCollection;
import dev.tenure.simulator.Simulation;
import dev.tenure.simulator.Spaces;
import dev.tenure.simulator.flags.FlagException;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Machine;
import dev.tenure.simulator.flags.Settings;
import dev.tenure.simulator.model.Simulator;
import dev.tenure.simulator.trace.StartingHeap;
import dev.tenure.simulator.trace.Trace;
import dev.tenure.simulator.trace.TraceBuilder;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads the real collections of a lesson from its GC log, and has the simulator take the steps that the program
 * printed. No agent is involved: its own allocation would fill a heap this small.
 */
final class Replays {
    private static final long KB = 1024;
    private static final Pattern NUMBER = Pattern.compile("\\d+");
    /** Less than this is the JVM's own odds and ends, and no lesson. */
    private static final long NOTABLE_BYTES = 128 * KB;

    private static final Set<Rule> CHOOSE_THE_KIND = Set.of(
            Rule.YOUNG_GUARANTEE,
            Rule.PROMOTION_FAILURE,
            Rule.FULL_AFTER_YOUNG,
            Rule.HEAP_TIGHT,
            Rule.LAST_DITCH,
            Rule.EAGER_RECLAIM);

    private final Run run;
    private final Spaces start;

    private Replays(Run run) {
        this.run = run;
        this.start = printed("start");
    }

    static Exhibit.Replay of(String title, Run run, List<String> flags, int jdk) {
        Replays replays = new Replays(run);
        try {
            long memory = ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getTotalMemorySize();
            Machine machine = new Machine(memory, Runtime.getRuntime().availableProcessors());
            Settings settings = Settings.of(Flags.readable(flags).knownTo(jdk), jdk, machine);
            String note = run.is("collector", "G1") ? "G1 reports its spaces only to the region." : null;
            return new Exhibit.Replay(title, replays.real(), replays.model(settings), note);
        } catch (FlagException e) {
            return new Exhibit.Replay(title, replays.real(), List.of(), e.getMessage());
        }
    }

    private List<Step> real() {
        List<GcEvent> collections = run.pauses().stream()
                .filter(event -> event.kind().isCollection())
                .skip(run.number("collections before"))
                .toList();
        List<Step> steps = new ArrayList<>();
        for (int i = 0; i < collections.size(); i++) {
            GcEvent event = collections.get(i);
            // Serial logs no spaces for a young collection that it refused, or that a full one followed at once.
            boolean bare = event.spaces().old() == null && i + 1 < collections.size();
            GcEvent.Spaces logged = collections.get(bare ? i + 1 : i).spaces();
            if (i == 0) {
                steps.add(new Step(Step.BEFORE, heap(logged, Change::before, 0), List.of()));
            }
            // G1 logs whole regions, but its ages are exact.
            boolean byAges = logged.regionBytes() > 0 && event.kind() != GcEvent.Kind.FULL;
            long aged = byAges ? Arrays.stream(event.tenuring().bytesByAge()).sum() : 0;
            boolean moved = !bare && logged.old() != null && logged.old().growth() > NOTABLE_BYTES;
            steps.add(new Step(
                    event.kind().toString(),
                    heap(logged, bare ? Change::before : Change::after, aged),
                    moved && event.rule() != null ? List.of(event.rule().toString()) : List.of()));
        }
        boolean failed = run.all("out of memory").contains("true");
        steps.add(new Step(failed ? Step.OUT_OF_MEMORY : Step.END, printed("end"), List.of()));
        return steps;
    }

    private Spaces heap(GcEvent.Spaces logged, ToLongFunction<Change> moment, long exactSurvivors) {
        long survivor = bytes(logged.survivor(), moment);
        long capacity = bytes(logged.survivor(), Change::capacity);
        return new Spaces(
                Math.max(0, bytes(logged.young(), moment) - survivor),
                start.edenCapacity(),
                exactSurvivors > 0 ? exactSurvivors : survivor,
                capacity > 0 ? capacity : start.survivorCapacity(),
                bytes(logged.old(), moment) + bytes(logged.humongous(), moment),
                start.oldCapacity());
    }

    private static long bytes(@Nullable Change space, ToLongFunction<Change> figure) {
        return space == null ? 0 : figure.applyAsLong(space);
    }

    private List<Step> model(Settings settings) {
        Simulator simulator = Simulator.of(settings).withDetail(Simulation.Detail.COLLECTIONS);
        List<Consumer<TraceBuilder>> script = new ArrayList<>();
        for (String step : run.all("step")) {
            script.add(step.equals("fill-eden") ? untilCollection(simulator, script) : action(step));
        }
        Simulation simulation = simulator.run(trace(script).build());
        List<Step> steps = new ArrayList<>();
        for (SimulatedCollection pause : simulation.collections()) {
            if (steps.isEmpty()) {
                steps.add(new Step(Step.BEFORE, pause.before(), directRules(simulation, start, pause.before())));
            }
            if (pause.kind() != SimulatedCollection.Kind.CONCURRENT) {
                steps.add(new Step(pause.kind().toString(), pause.after(), rules(pause)));
            }
        }
        // The heap at the end is what one more collection would find.
        List<SimulatedCollection> more =
                simulator.run(trace(script).systemGc().build()).collections();
        int count = simulation.collections().size();
        Spaces last = count == 0 ? start : more.get(count - 1).after();
        if (simulation.totals().outOfMemory()) {
            steps.add(new Step(Step.OUT_OF_MEMORY, last, List.of()));
        } else if (more.size() > count) {
            Spaces end = more.get(count).before();
            steps.add(new Step(Step.END, end, directRules(simulation, last, end)));
        }
        return steps;
    }

    /** How old grew between two collections, if it did. */
    private static List<String> directRules(Simulation simulation, Spaces from, Spaces to) {
        return simulation.promotions().stream()
                .map(Promotion::rule)
                .filter(rule -> rule == PromotionRule.TOO_LARGE || rule == PromotionRule.HUMONGOUS)
                .filter(rule -> to.oldUsed() - from.oldUsed() > NOTABLE_BYTES)
                .map(PromotionRule::toString)
                .distinct()
                .toList();
    }

    private static List<String> rules(SimulatedCollection pause) {
        return Stream.concat(
                        pause.rules().stream().filter(CHOOSE_THE_KIND::contains),
                        pause.promotions().stream().map(Promotion::rule))
                .map(Object::toString)
                .distinct()
                .toList();
    }

    /** The program allocates garbage until its JVM collects, and so does the trace until the simulator does. */
    private Consumer<TraceBuilder> untilCollection(Simulator simulator, List<Consumer<TraceBuilder>> script) {
        Trace soFar = trace(script).build();
        int done = simulator.run(soFar).collections().size();
        Trace ahead =
                trace(script).garbage(simulator.settings().sizes().maxHeap()).build();
        long bytes = simulator.run(ahead).collections().stream()
                .skip(done)
                .filter(pause -> pause.kind() != SimulatedCollection.Kind.CONCURRENT)
                .findFirst()
                .map(pause -> pause.clock() - soFar.length() + 16 * KB)
                .orElse(0L);
        return trace -> trace.garbage(bytes);
    }

    private static Consumer<TraceBuilder> action(String step) {
        String[] words = step.split(" ", 2);
        long bytes = words.length == 2 ? Long.parseLong(words[1]) : 0;
        return switch (words[0]) {
            case "keep-array" -> trace -> trace.array(bytes, Trace.NEVER);
            case "keep-pieces" -> trace -> trace.smallObjects(bytes, Trace.NEVER);
            case "drop-array" -> trace -> trace.array(bytes, 0);
            case "drop-references" -> trace -> trace.object(bytes, 0);
            case "system-gc" -> TraceBuilder::systemGc;
            default -> throw new IllegalArgumentException(step);
        };
    }

    private TraceBuilder trace(List<Consumer<TraceBuilder>> script) {
        TraceBuilder trace =
                Trace.builder().startingWith(new StartingHeap(start.oldUsed(), start.survivorUsed(), start.edenUsed()));
        script.forEach(step -> step.accept(trace));
        return trace;
    }

    /** Reads "eden 1 of 2 KB, survivor 3 of 4 KB, old 5 of 6 KB". */
    private Spaces printed(String when) {
        long[] bytes = NUMBER.matcher(run.text(when))
                .results()
                .mapToLong(match -> KB * Long.parseLong(match.group()))
                .toArray();
        return new Spaces(bytes[0], bytes[1], bytes[2], bytes[3], bytes[4], bytes[5]);
    }
}
