package dev.tenure.lab.catalogue;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class CatalogueTest {
    @Test
    void everyExperimentIsWrittenOutAndCapped() {
        assertThat(Catalogue.all()).hasSize(70).extracting(Experiment::id).doesNotHaveDuplicates();
        assertThat(Catalogue.all()).allSatisfy(experiment -> {
            assertThat(List.of(experiment.claim(), experiment.prediction(), experiment.rule()))
                    .allMatch(sentence -> sentence.endsWith("."));
            assertThat(Path.of("../demo-apps/src/main/java/dev/tenure/demo/lab", experiment.program() + ".java"))
                    .exists();
            if (!experiment.program().equals("Sizes")) {
                assertThat(experiment.words().flags()).anyMatch(flag -> flag.startsWith("-Xmx"));
            }
        });
    }

    @Test
    void aConditionThatFlagsCanMeetHasSides() {
        assertThat(Catalogue.all())
                .filteredOn(experiment ->
                        experiment.condition() != null && experiment.sides().isEmpty())
                .allMatch(experiment -> experiment.condition().startsWith("the JDK is"));
    }

    @Test
    void suggestsForASlipAndForAPart() {
        assertThat(Catalogue.near("dinamic-age")).containsExactly("dynamic-age");
        assertThat(Catalogue.near("humongous")).contains("g1-humongous");
        assertThat(Catalogue.near("oom")).isNotEmpty().allMatch(id -> id.startsWith("oom-"));
        assertThat(Catalogue.near("zzzz")).isEmpty();
    }

    @Test
    void theDocsLinkEveryExperiment() throws IOException {
        String model = Files.readString(Path.of("../docs/memory-model.md"));
        String table = Files.readString(Path.of("../docs/claims.md"));
        assertThat(Catalogue.all()).allSatisfy(experiment -> {
            assertThat(model).contains("(claims.md#" + experiment.id() + ")");
            assertThat(table).contains("`" + experiment.id() + "` | " + experiment.claim());
        });
    }
}
