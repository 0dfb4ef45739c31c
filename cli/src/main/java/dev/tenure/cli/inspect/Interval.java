package dev.tenure.cli.inspect;

import dev.tenure.cli.DurationConverter;
import java.time.Duration;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the time between two looks at a JVM. It has a floor, so that no command hammers its target. */
final class Interval implements ITypeConverter<Duration> {
    private static final Duration SHORTEST = Duration.ofMillis(10);

    @Override
    public Duration convert(String text) {
        Duration interval = new DurationConverter().convert(text);
        if (interval.compareTo(SHORTEST) < 0) {
            throw new TypeConversionException("'" + text + "' is shorter than " + SHORTEST.toMillis() + "ms");
        }
        return interval;
    }
}
