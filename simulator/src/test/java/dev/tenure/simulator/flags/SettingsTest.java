package dev.tenure.simulator.flags;

import static dev.tenure.simulator.flags.Alignment.GB;
import static dev.tenure.simulator.flags.Alignment.KB;
import static dev.tenure.simulator.flags.Alignment.MB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
    private static final Machine MACHINE = new Machine(8 * GB, 2);

    private static Flags flags(String words) {
        return Flags.of(words.split(" "));
    }

    @ParameterizedTest
    @CsvSource({
        "-XX:+UseSerialGC -Xms256m -Xmx256m, 69952, 8704, 174784",
        "-XX:+UseSerialGC -Xms99m -Xmx1g, 27328, 3392, 68288",
        "-XX:+UseParallelGC -Xms256m -Xmx256m, 65536, 10752, 175104",
        "-XX:+UseParallelGC -Xms99m -Xmx1g, 25600, 4096, 68608"
    })
    void sizesTheSpacesAsTheJvmDoes(String words, long eden, long survivor, long old) {
        assertThat(Settings.of(flags(words), 17, MACHINE).sizes())
                .extracting(HeapSizes::initialEden, HeapSizes::initialSurvivor, HeapSizes::initialOld)
                .containsExactly(eden * KB, survivor * KB, old * KB);
    }

    @Test
    void aSmallContainerGetsSerialAndAQuarterOfItsMemory() {
        Settings settings = Settings.of(Flags.of(), 17, new Machine(GB, 4));

        assertThat(settings.collector()).isEqualTo(Collector.SERIAL);
        assertThat(settings.sizes().maxHeap()).isEqualTo(256 * MB);
        assertThat(settings.with(flags("-XX:MaxRAMPercentage=75.0")).sizes().maxHeap())
                .isEqualTo(768 * MB);
        assertThat(Settings.of(Flags.of(), 17, MACHINE).collector()).isEqualTo(Collector.G1);
        assertThat(Settings.of(Flags.of(), 8, MACHINE).collector()).isEqualTo(Collector.PARALLEL);
    }

    @ParameterizedTest
    @CsvSource({
        "-XX:+UseG1GC -Xmx1g, -XX:+UseSerialGC, -Xmx1g -XX:+UseSerialGC",
        "-Xms1g -Xmx1g, -Xmx256m, -Xms256m -Xmx256m",
        "-Xmn64m -Xmx1g, -XX:NewRatio=1, -Xmx1g -XX:NewRatio=1",
        "-Xmx1g, -XX:MaxRAMPercentage=50, -XX:MaxRAMPercentage=50",
        "-XX:MaxHeapSize=1g, -ea -Da=b -Xmixed -Xss1m -XX:+HeapDumpOnOutOfMemoryError -Xlog:gc -Xmx2g, -Xmx2g"
    })
    void givenFlagsReplaceTheirCounterparts(String recorded, String given, String result) {
        assertThat(flags(recorded).replacedBy(flags(given))).hasToString(result);
    }

    @Test
    void namesWhatHasNoEffect() {
        Settings settings =
                Settings.of(flags("-XX:+UseStringDeduplication -XX:PretenureSizeThreshold=1m -Xmx1g"), 17, MACHINE);

        assertThat(settings.unmodelledFlags()).containsExactly("-XX:+UseStringDeduplication");
        assertThat(settings.idleFlags()).containsExactly("-XX:PretenureSizeThreshold=1m");
    }

    @ParameterizedTest
    @CsvSource({
        "-XX:+UseG1GC -XX:+UseSerialGC, two collectors",
        "-Xms2g -Xmx1g, '-Xms2g, as it is above -Xmx1g'",
        "-XX:SurviorRatio=4, Did you mean -XX:SurvivorRatio=4?",
        "-XX:+UseG1Gc, Did you mean -XX:+UseG1GC?",
        "-XX:UseG1GC, Did you mean -XX:+UseG1GC?",
        "-XX:+NewRatio=2, Did you mean -XX:NewRatio=2?",
        "-XX:+UseQuantumGC, no such flag",
        "-Xmx512MB, Did you mean -Xmx512M?",
        "-Xmx=1g, Did you mean -Xmx1g?",
        "-xmx1g, Did you mean -Xmx1g?",
        "-Xmx1.5g, whole number",
        "-Xmx512, at least 2m",
        "-XX:MaxPermSize=256m, did you mean -XX:MaxMetaspaceSize=256m?",
        "-XX:+UseConcMarkSweepGC, JDK 17 no longer has",
        "-XX:MaxTenuringThreshold=31, from 0 to 16",
        "-XX:G1NewSizePercent=20, UnlockExperimentalVMOptions",
        "-XX:+UseZGC, no model of -XX:+UseZGC"
    })
    void refusesWhatTheJvmWould(String words, String reason) {
        assertThatThrownBy(() -> Settings.of(flags(words), 17, MACHINE))
                .isInstanceOf(FlagException.class)
                .hasMessageContaining(reason);
    }
}
