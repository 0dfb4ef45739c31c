package dev.tenure.cli.understand;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.analysis.explain.Answer;
import dev.tenure.simulator.Totals;
import org.junit.jupiter.api.Test;

class AnswerTextTest {
    @Test
    void aCollectorWithoutAgesIsToldByItsCycles() {
        Answer answer = new Answer.Unfollowed("the collector keeps no ages", new Totals(0, 0, 3, 0, 0, 12, false));
        assertThat(AnswerText.parts(answer))
                .containsExactly("The collector keeps no ages, so this recording tells only who allocates, and what was"
                        + " collected: 3 cycles, with 12 ms of pauses.");
    }

    @Test
    void theRemedyIsApartFromTheHeadline() {
        assertThat(AnswerText.parts(new Answer.NoCollection()))
                .containsExactly(
                        "No collection ran in this recording, so nothing was promoted and no lifetime could be seen.",
                        "Record for longer, or under load.");
    }

    @Test
    void nothingPromotedTakesOneSentence() {
        assertThat(AnswerText.parts(new Answer.NothingPromoted(1)))
                .containsExactly("Nothing was promoted in 1 collection: all that died, died young.");
    }

    @Test
    void theTerminalJoinsHeadlineAndDetail() {
        assertThat(AnswerText.paragraph(new Answer.NoSamplePromoted(4, 10 << 20)))
                .isEqualTo("No sample was promoted in 4 collections. The 10 MB that reached old were allocated before"
                        + " the agent started, or by the JVM or the agent.");
    }
}
