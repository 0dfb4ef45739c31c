package dev.tenure.inspector.classes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.inspector.classes.Histogram.Row;
import org.junit.jupiter.api.Test;

class HistogramTest {
    @Test
    void growthCoversNewAndVanishedClassesAndJoinsNamesakes() {
        Histogram before = Histogram.parse("""
                   1:   10   400  [[I (java.base@17)
                   2:    1    16  a.Gone
                """);
        Histogram after = Histogram.parse("""
                   1:   11   440  [[I (java.base@17)
                   2:    2    48  [La.Twin;
                   3:    1    24  [La.Twin;
                """);

        assertThat(after.since(before).rows())
                .containsExactly(
                        new Row("a.Twin[]", 3, 72, 3L, 72L),
                        new Row("int[][]", 11, 440, 1L, 40L),
                        new Row("a.Gone", 0, 0, -1L, -16L));
    }
}
