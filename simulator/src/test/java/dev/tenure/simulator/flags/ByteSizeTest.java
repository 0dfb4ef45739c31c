package dev.tenure.simulator.flags;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ByteSizeTest {
    @ParameterizedTest
    @CsvSource({"512, 512", "2k, 2048", "256m, 268435456", "1G, 1073741824", "1t, 1099511627776"})
    void readsASizeAsAFlagTakesIt(String text, double bytes) {
        assertThat(ByteSize.parse(text)).hasValue(bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "m", "1.5g", "-1m", "2gb", "512b"})
    void refusesWhatTheJvmRefuses(String text) {
        assertThat(ByteSize.parse(text)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"2Gi, 2G", "512MB, 512M", "1kib, 1k", "64m, 64m", "512b, 512b"})
    void shortensALongUnit(String text, String shortened) {
        assertThat(ByteSize.withShortUnit(text)).isEqualTo(shortened);
    }

    /** In a GC log, the m of "12ms" must not count as megabytes. */
    @Test
    void aPrintedUnitIsACapital() {
        assertThat(ByteSize.unitBytes('M')).isEqualTo(1 << 20);
        assertThat(ByteSize.unitBytes('m')).isZero();
    }
}
