package dev.tenure.lab.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
    @ParameterizedTest
    @CsvSource({
        "-XX:+UseSerialGC -Xmx20m 7, -XX:+UseG1GC, -Xmx20m -XX:+UseG1GC 7",
        "-Xms100m -Xmx100m, -Xmx50m, -Xmx50m -Xms50m",
        "-Xmn40m, -XX:NewRatio=4, -XX:NewRatio=4",
        "-Xint -Xss1m, -Xcomp -Xss2m, -Xcomp -Xss2m",
        "-XX:+DoEscapeAnalysis 1 2, -XX:-DoEscapeAnalysis 3, -XX:-DoEscapeAnalysis 3",
        "-XX:CompileCommand=quiet, -XX:CompileCommand=help, -XX:CompileCommand=quiet -XX:CompileCommand=help",
        "-Xmx64m, -Xmx1gb, -Xmx64m -Xmx1gb"
    })
    void wordsOnTopTakeThePlaceOfTheirCounterparts(String below, String top, String expected) {
        assertThat(Words.of(below).under(Words.of(top))).isEqualTo(Words.of(expected));
    }
}
