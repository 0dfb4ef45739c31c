package dev.tenure.analysis.gclog;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;

/**
 * When a line was written, in milliseconds, by whichever clocks it shows. A missing one is NaN.
 *
 * @param wall since the epoch; or since any fixed moment, where the only decorator counts nanoseconds
 */
record Stamp(double uptime, double wall) {
    static final Stamp NONE = new Stamp(Double.NaN, Double.NaN);

    private static final int DATE_LENGTH = "2027-01-02T08:45:59.745+0000".length();
    /** No JVM has been up for so many milliseconds, and no clock shows fewer. */
    private static final double YEAR_2001 = 1e12;

    /** The better of the clocks. */
    double millis() {
        return Double.isNaN(uptime) ? wall : uptime;
    }

    Stamp plus(double millis) {
        return new Stamp(uptime + millis, wall + millis);
    }

    /** Reads the decorators of a unified line, which end just before its message, from right to left. */
    static Stamp ofDecorators(String line, int message) {
        double uptime = Double.NaN;
        double wall = Double.NaN;
        double nanos = Double.NaN;
        for (int close = message - 2; close > 0 && line.charAt(close) == ']'; ) {
            int open = line.lastIndexOf('[', close);
            int unit = Figures.numberEnd(line, open + 1);
            double number = open < 0 ? -1 : Figures.number(line, open + 1);
            if (number < 0) {
                close = open - 1;
                continue;
            }
            if (line.startsWith("s", unit)) {
                uptime = 1_000 * number;
            } else if (line.startsWith("ms", unit)) {
                uptime = number < YEAR_2001 ? number : uptime;
                wall = number < YEAR_2001 ? wall : number;
            } else if (line.startsWith("ns", unit)) {
                nanos = Double.isNaN(nanos) ? number : nanos;
            } else if (close - open > DATE_LENGTH) {
                wall = date(line, open + 1);
            }
            close = open - 1;
        }
        return new Stamp(uptime, Double.isNaN(wall) && Double.isNaN(uptime) ? nanos / 1e6 : wall);
    }

    /** Reads {@code DATE: UPTIME: } where it ends at the index. Either part may be missing. */
    static Stamp ofLegacy(String line, int end) {
        double uptime = Double.NaN;
        int dateEnd = end;
        if (line.startsWith(": ", end - 2) && (line.startsWith(".", end - 6) || line.startsWith(",", end - 6))) {
            dateEnd = Figures.numberStart(line, end - 2);
            uptime = dateEnd < end - 2 ? 1_000 * Figures.number(line, dateEnd) : Double.NaN;
        }
        return new Stamp(
                uptime, line.startsWith(": ", dateEnd - 2) ? date(line, dateEnd - 2 - DATE_LENGTH) : Double.NaN);
    }

    /** By position: a formatter would take longer than all the rest of the line. */
    private static double date(String line, int at) {
        if (!Figures.isDigit(line, at) || !line.startsWith("T", at + 10)) {
            return Double.NaN;
        }
        try {
            int sign = line.charAt(at + 23) == '-' ? -1 : 1;
            ZoneOffset zone = ZoneOffset.ofHoursMinutes(sign * field(line, at + 24, 2), sign * field(line, at + 26, 2));
            LocalDateTime time = LocalDateTime.of(
                    field(line, at, 4),
                    field(line, at + 5, 2),
                    field(line, at + 8, 2),
                    field(line, at + 11, 2),
                    field(line, at + 14, 2),
                    field(line, at + 17, 2));
            return 1_000.0 * time.toEpochSecond(zone) + field(line, at + 20, 3);
        } catch (DateTimeException | NumberFormatException notADate) {
            return Double.NaN;
        }
    }

    private static int field(String line, int at, int digits) {
        return Integer.parseInt(line, at, at + digits, 10);
    }
}
