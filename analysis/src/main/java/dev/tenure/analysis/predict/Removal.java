package dev.tenure.analysis.predict;

import dev.tenure.analysis.AnalysisException;
import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.analysis.run.SiteIndex;
import dev.tenure.analysis.trace.Traces;
import dev.tenure.recording.event.Frame;
import dev.tenure.simulator.trace.Trace;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The program without some of its allocations.
 *
 * @param samples indices into any of its traces
 * @param bytes an estimate of what they allocated
 */
record Removal(BitSet samples, long bytes) implements UnaryOperator<Trace> {

    /** A name is a site or line as {@code explain} and {@code sites} print it, or the end of one, or a method with its lambdas. */
    static Removal of(RecordedRun run, Traces traces, List<String> names) {
        BitSet sites = new BitSet();
        for (String name : names) {
            BitSet named = named(run.sites(), name);
            if (named.isEmpty()) {
                throw new AnalysisException("no sample in " + run.recording().name() + " was allocated at " + name
                        + ". Name a site as 'tenure sites' prints it, such as Cache.load:41.");
            }
            sites.or(named);
        }
        SampleTable table = run.recording().samples();
        BitSet samples = new BitSet();
        long bytes = 0;
        for (int i = 0; i < traces.count() && !names.isEmpty(); i++) {
            if (sites.get(run.sites().of(traces.sample(i)))) {
                samples.set(i);
                bytes += table.weight(traces.sample(i));
            }
        }
        return new Removal(samples, bytes);
    }

    @Override
    public Trace apply(Trace trace) {
        return samples.isEmpty() ? trace : trace.without(samples);
    }

    private static BitSet named(SiteIndex sites, String name) {
        BitSet named = new BitSet();
        for (int site = 0; site < sites.count(); site++) {
            named.set(
                    site,
                    matches(sites.key(site).frame(), name)
                            || matches(sites.key(site).caller(), name));
        }
        return named;
    }

    private static boolean matches(Frame frame, String name) {
        String method = frame.method().replaceFirst("^lambda\\$(.+)\\$\\d+$", "$1");
        return endsWith(frame.toString(), name)
                || endsWith(frame.className() + "." + frame.method(), name)
                || endsWith(frame.className() + "." + method, name);
    }

    private static boolean endsWith(String full, String name) {
        return ("." + full).endsWith("." + name);
    }
}
