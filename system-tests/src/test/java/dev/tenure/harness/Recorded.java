package dev.tenure.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.explain.Explanation;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.analysis.site.Fates;
import dev.tenure.analysis.site.Tally;
import dev.tenure.benchmarks.GcLogTotals;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** A program that was run to its end with the agent, and its GC log. */
public record Recorded(Exit exit, Path file, Path log) {

    /** The words are the JVM's options, then the class, then its arguments; or else a jar after {@code -jar}. */
    public static Recorded run(Jdk jdk, Path directory, Object... words) {
        return withOptions("", jdk, directory, words);
    }

    /** As {@link #run}, with the probes in place of the JVM's own sampler. */
    public static Recorded withProbes(Jdk jdk, Path directory, Object... words) {
        return withOptions(",sampler=probes", jdk, directory, words);
    }

    /** As {@link #run}, with further agent options, each after a comma. */
    public static Recorded withOptions(String options, Jdk jdk, Path directory, Object... words) {
        Path file = directory.resolve("run.tenure");
        Path log = directory.resolve("gc.log");
        return new Recorded(
                Fork.run(
                        directory,
                        jdk.java(),
                        agent("overwrite,out=" + file + options),
                        GcLogTotals.option(log),
                        "-cp",
                        Built.PROGRAMS,
                        List.of(words)),
                file,
                log);
    }

    /** Each JDK that records, with the options that choose each sampler. */
    public static Stream<Arguments> samplers() {
        return Jdk.recordable().stream()
                .flatMap(jdk -> Stream.of(Arguments.of(jdk, ""), Arguments.of(jdk, ",sampler=probes")));
    }

    public static String agent(String options) {
        return "-javaagent:" + Built.AGENT + "=" + options;
    }

    /** Checks that the program succeeded, and that nothing was printed on stderr. */
    public Recorded quietly() {
        assertThat(exit.succeeded().err()).isEmpty();
        return this;
    }

    public Explanation explanation() {
        return Explanation.of(RecordedRun.read(file));
    }

    public GcLogTotals gc() {
        try {
            return GcLogTotals.read(log);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The sum over the samples that have a method of this name anywhere in their stack. */
    public static Tally under(RecordedRun run, String method) {
        return new Fates(run).tally(samplesUnder(run, method));
    }

    public static int[] samplesUnder(RecordedRun run, String method) {
        SampleTable samples = run.recording().samples();
        return IntStream.range(0, samples.count())
                .filter(sample -> run.recording().symbols().stack(samples.stack(sample)).stream()
                        .anyMatch(frame -> frame.method().equals(method)))
                .toArray();
    }
}
