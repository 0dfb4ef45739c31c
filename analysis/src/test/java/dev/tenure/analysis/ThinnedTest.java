package dev.tenure.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;

class ThinnedTest {
    @Property(tries = 200, seed = "7")
    void keepsOrderAndThePeakWithinTheLimit(@ForAll @Size(min = 1, max = 200) List<Integer> values) {
        Thinned<Integer> indexes = new Thinned<>(8, Comparator.comparing(values::get));
        IntStream.range(0, values.size()).forEach(indexes::add);

        assertThat(indexes.items()).isSorted().hasSizeBetween(Math.min(values.size(), 5), 8);
        assertThat(indexes.items()).map(values::get).contains(Collections.max(values));
    }
}
