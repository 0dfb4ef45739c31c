package dev.tenure.agent.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IdTableTest {
    @Test
    void keepsIdsAsItGrows() {
        IdTable table = new IdTable(4096);
        long[] hashes = new SplittableRandom(1).longs(3000).toArray();
        Arrays.stream(hashes).forEach(hash -> add(table, hash));
        assertThat(Arrays.stream(hashes).mapToInt(table::get).toArray())
                .isEqualTo(IntStream.range(0, 3000).toArray());
    }

    @Test
    void forgetsWhenFullAndNeverGivesAnIdTwice() {
        IdTable table = new IdTable(256);
        long[] hashes = new SplittableRandom(2).longs(200).toArray();
        Arrays.stream(hashes).forEach(hash -> add(table, hash));
        assertThat(table.get(hashes[0])).isEqualTo(IdTable.ABSENT);
        assertThat(table.get(hashes[199])).isEqualTo(199);
        assertThat(add(table, hashes[0])).isEqualTo(200);
    }

    private static int add(IdTable table, long hash) {
        assertThat(table.get(hash)).isEqualTo(IdTable.ABSENT);
        return table.add(hash);
    }
}
