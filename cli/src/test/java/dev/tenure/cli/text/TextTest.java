package dev.tenure.cli.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.analysis.Units;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {
    @Test
    void aNameCannotMoveTheCursorOrForgeALine() {
        String page =
                new Text().table(new Table("Thread").row("a\u001b[2J\nb\u202e")).toString();
        assertThat(page).isEqualTo("Thread\na\\u001b[2J\\u000ab\\u202e\n");
    }

    @Test
    void aSuggestedCommandIsQuotedForTheShell() {
        assertThat(Text.command(List.of("explain", "my run's $HOME.tenure")))
                .isEqualTo("explain 'my run'\\''s $HOME.tenure'");
    }

    @Property(tries = 100, seed = "1")
    void aTableFitsThePageWhateverItsNames(@ForAll String first, @ForAll String second) {
        assertThat(new Table(">Bytes", "Site", "Type")
                        .row("12 MB", first, second)
                        .lines())
                .allMatch(line -> line.length() <= Text.WIDTH);
    }

    @ParameterizedTest
    @CsvSource({"0, 0 B", "1023, 1023 B", "1536, 1.5 KB", "10485760, 10 MB", "-3221225472, -3.0 GB"})
    void sizesHaveTwoOrThreeDigits(long bytes, String text) {
        assertThat(Units.bytes(bytes)).isEqualTo(text);
    }
}
