package dev.tenure.analysis.leaks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tenure.analysis.leaks.Trend.Shape;
import java.util.function.DoubleUnaryOperator;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;

class TrendTest {
    @Property(seed = "1", tries = 100)
    void aPowerOfTimeIsSteadyWhateverStartUpLeft(
            @ForAll @DoubleRange(min = 0.5, max = 2.5) double power, @ForAll @DoubleRange(max = 1e4) double startUp) {
        assertThat(shape(time -> startUp + Math.pow(time, power))).isEqualTo(Shape.STEADY);
    }

    @Property(seed = "2", tries = 100)
    void aCacheThatIsMostlyFullLevelsOff(@ForAll @DoubleRange(min = 2, max = 20) double speed) {
        assertThat(shape(time -> 1 - Math.exp(-speed * time))).isEqualTo(Shape.LEVELLING);
    }

    @Property(seed = "3", tries = 100)
    void aCacheThatHasReachedItsBoundLevelsOff(@ForAll @DoubleRange(min = 0.35, max = 0.85) double bound) {
        assertThat(shape(time -> Math.min(time, bound))).isEqualTo(Shape.LEVELLING);
    }

    @Property(seed = "4", tries = 100)
    void growthThatHasJustBegunIsUnclear(@ForAll @DoubleRange(min = 0.61, max = 0.99) double onset) {
        assertThat(shape(time -> Math.max(0, time - onset))).isEqualTo(Shape.UNCLEAR);
    }

    @Property(seed = "5", tries = 100)
    void aSawtoothsFloorRisesNoFurtherThanItFalls(@ForAll @DoubleRange(min = 20, max = 200) double period) {
        Counter counter = new Counter();
        for (int millis = 0; millis <= 1_000; millis++) {
            counter.add(millis, Math.round(millis % period));
        }
        assertThat(counter.floorAt(1_000) - counter.floorAt(333)).isLessThan(2 * counter.largestFall());
    }

    private static Shape shape(DoubleUnaryOperator valueAt) {
        return Trend.of(valueAt, Window.SHARES).shape(0);
    }
}
