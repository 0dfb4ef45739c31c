package dev.tenure.lab.bench;

import dev.tenure.analysis.site.Estimate;
import dev.tenure.analysis.site.Site;
import dev.tenure.inspector.frames.MethodFrame;
import dev.tenure.simulator.Spaces;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one of Tenure's instruments shows of an experiment. */
public sealed interface Exhibit {
    record StackFrame(MethodFrame frame) implements Exhibit {}

    /** The program's allocation sites, as the agent saw them. */
    record Eliminations(List<Elimination> sites) implements Exhibit {}

    /** Both figures are estimated from samples; the margin is half the 95% range of the larger. */
    record Elimination(String site, String type, long allocatedBytes, long eliminatedBytes, long marginBytes) {
        static Elimination of(Site site) {
            Estimate allocated = site.tally().allocated();
            Estimate eliminated = site.tally().eliminated();
            return new Elimination(
                    site.key().frame().toString(),
                    site.key().type(),
                    allocated.bytes(),
                    eliminated.bytes(),
                    Math.max(allocated.margin(), eliminated.margin()));
        }
    }

    /**
     * The same allocations in the JVM and in the simulator.
     *
     * @param model empty if the simulator has none for these flags
     */
    record Replay(
            String title,
            List<Step> real,
            List<Step> model,
            @Nullable String note) implements Exhibit {}

    /**
     * The heap after a collection, or at the end.
     *
     * @param kind "young", "mixed" or "full"; "before" the first of those; and "end" or "oom"
     * @param rules those that moved objects to old, or chose the kind of collection
     */
    record Step(String kind, Spaces heap, List<String> rules) {
        public static final String BEFORE = "before";
        public static final String END = "end";
        public static final String OUT_OF_MEMORY = "oom";

        public boolean isCollection() {
            return !List.of(BEFORE, END, OUT_OF_MEMORY).contains(kind);
        }
    }
}
