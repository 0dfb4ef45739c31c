package dev.tenure.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.explain.Explanation;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReportWordsTest {
    @Test
    void theAnswerAndTheAdviceAreWholeSentences() {
        RecordedRun run = RecordedRun.read(Path.of("target/test-classes/recordings/version-1.tenure"));
        Page page = new RunReport(Explanation.of(run)).page("Run", List.of("run.tenure"));

        assertThat(page.headline()).isEqualTo("94% of promotion comes from Generations.cached:40.");
        assertThat(page.verdict())
                .startsWith("These objects live about 190 ms and are promoted at their first collection because"
                        + " survivor space overflows.");
        assertThat(page.advice()).singleElement().satisfies(advice -> {
            assertThat(advice.heading()).isEqualTo("Recommended flags");
            assertThat(advice.reason()).startsWith("In a heap of 160 MB, ").contains(" now (predicted range: ");
        });
    }
}
