package dev.tenure.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AgentOptionsTest {
    @Test
    void readsValuesAsTheJvmSpellsThem() {
        AgentOptions options = AgentOptions.parse("out=a,,b=c.tenure,overwrite,interval=4K,census=2g,depth=9");
        assertThat(options.out()).isEqualTo("a,b=c.tenure");
        assertThat(options.overwrite()).isTrue();
        assertThat(options.interval()).isEqualTo(4096);
        assertThat(options.census()).isEqualTo(2L << 30);
        assertThat(options.depth()).isEqualTo(9);
    }

    @Test
    void byDefaultNothingIsOverwrittenAndNoCollectionIsForced() {
        AgentOptions options = AgentOptions.parse("out=a");
        assertThat(options.overwrite()).isFalse();
        assertThat(options.census()).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "ot=a, unknown agent option 'ot'",
        "out=, needs a file",
        "depth=0, takes 1 to 1024",
        "rate=many, not 'many'",
        "census=99999999999t, takes 1m",
        "overwrite=no, true or false"
    })
    void refusesWhatItCannotUse(String arguments, String message) {
        assertThatThrownBy(() -> AgentOptions.parse(arguments))
                .isInstanceOf(AgentException.class)
                .hasMessageContaining(message);
    }
}
