package dev.tenure.cli.predict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.inspector.launch.JavaCommand;
import java.util.List;
import org.junit.jupiter.api.Test;

class JavaLineTest {
    @Test
    void flagsBeforeTheCommandReplaceItsOwnAndTheProgramsArgumentsStay() {
        JavaLine line = JavaLine.parse(List.of("-Xmx1g", "java", "-Xmx2g", "-ea", "Main", "-Xmx3g"));
        assertThat(line.flags().words()).containsExactly("-Xmx1g");
        assertThat(line.command())
                .isEqualTo(new JavaCommand(List.of("java"), List.of("-ea"), List.of("Main", "-Xmx3g")));
    }

    @Test
    void aSecondSeparatorSetsAWrapperApart() {
        JavaLine line = JavaLine.parse(List.of("-Xmx1g", "--", "nice", "java", "Main"));
        assertThat(line.command()).isEqualTo(new JavaCommand(List.of("nice", "java"), List.of(), List.of("Main")));
    }

    @Test
    void oneQuotedWordMayHoldSeveralFlags() {
        JavaLine line = JavaLine.parse(List.of("-Xmx1g -Dname=value -Xmn64m"));
        assertThat(line.flags().words()).containsExactlyInAnyOrder("-Xmx1g", "-Xmn64m");
        assertThat(line.command()).isNull();
    }
}
