package dev.tenure.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.analysis.run.Recording;
import dev.tenure.harness.Jdk;
import dev.tenure.harness.Recorded;
import dev.tenure.programs.agent.Markings;
import dev.tenure.recording.event.Inspection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class MarkingIT {
    @TempDir
    Path directory;

    /** A starved agent may miss a collection and know only a range, but not at all twelve markings. */
    @ParameterizedTest
    @MethodSource("dev.tenure.harness.Jdk#recordable")
    void aMarkingIsDatedToThePauseThatBeganIt(Jdk jdk) throws IOException {
        Recorded recorded = Recorded.run(
                        jdk,
                        directory,
                        List.of("-XX:+UseG1GC -Xmx128m -Xmn20m -XX:SurvivorRatio=2".split(" ")),
                        "-XX:+ExplicitGCInvokesConcurrent",
                        Markings.class.getName())
                .quietly();
        List<String> pauses = Files.readAllLines(recorded.log()).stream()
                .filter(line -> line.matches(".*\\) Pause (Young|Full).*ms"))
                .toList();
        List<Integer> starts = IntStream.rangeClosed(1, pauses.size())
                .filter(number -> pauses.get(number - 1).contains("Concurrent Start"))
                .boxed()
                .toList();

        assertThat(Recording.read(recorded.file()).all(Inspection.class))
                .filteredOn(look -> look.scope() == Inspection.Scope.MARKING)
                .extracting(Inspection::collection)
                .containsAnyElementsOf(starts);
    }
}
