package dev.tenure.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallPatternTest {
    @Property(seed = "1", tries = 500)
    void aStarMatchesAsInARegularExpression(
            @ForAll @Chars({'a', 'b', '*'}) @StringLength(max = 6) String glob,
            @ForAll @Chars({'a', 'b'}) @StringLength(max = 8) String name) {
        assertThat(CallPattern.matches(glob, name)).isEqualTo(name.matches(glob.replace("*", ".*")));
    }

    @Test
    void aStarLeavesOutTheJdkAndStaticInitialisers() {
        CallPattern pattern = CallPattern.parse("*Map#*");
        assertThat(pattern.matchesClass("shop.RouteMap", false)).isTrue();
        assertThat(pattern.matchesClass("java.util.HashMap", true)).isFalse();
        assertThat(pattern.matchesMethod("<init>")).isTrue();
        assertThat(pattern.matchesMethod("<clinit>")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "#run", "a#b#c", "*", "*.*#*", "java.*#put", "java.lang.ThreadLocal#get", "a.B#c(int)"})
    void refusesWhatCannotBeWatched(String text) {
        assertThatThrownBy(() -> CallPattern.parse(text)).isInstanceOf(RecordingException.class);
    }
}
