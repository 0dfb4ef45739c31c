package dev.tenure.agent;

import dev.tenure.agent.sampling.OfferInterval;
import dev.tenure.protocol.Sizes;
import dev.tenure.recording.CallPattern;
import dev.tenure.recording.RecordingException;
import dev.tenure.recording.event.Sampling;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The options after {@code -javaagent:JAR=}, separated by commas. Two commas stand for one within a value.
 *
 * @param interval the mean bytes between samples, at their densest
 * @param rate samples a second; 0 starts high and falls as the recording grows
 * @param depth the most frames kept of a stack
 * @param census the bytes allocated between collections of old that the agent asks for; 0 for none
 * @param calls the patterns of the methods to watch
 */
public record AgentOptions(
        @Nullable String out,
        boolean overwrite,
        Sampling.Source sampler,
        long interval,
        int rate,
        int depth,
        long census,
        List<String> calls,
        FleetOptions fleet) {
    private static final String KNOWN =
            "out=FILE, overwrite, sampler=jvm|probes, interval=SIZE, rate=N, depth=N, census[=SIZE], calls=PATTERN, "
                    + FleetOptions.KNOWN;

    /** A census for each four heaps of allocation shows old deaths about as often as a small old generation would. */
    private static final int HEAPS_PER_CENSUS = 4;

    public static AgentOptions parse(String arguments) {
        String out = null;
        boolean overwrite = false;
        Sampling.Source sampler = Sampling.Source.JVM;
        long interval = OfferInterval.USUAL;
        int rate = 0;
        int depth = 0;
        List<String> calls = new ArrayList<>();
        long census = 0;
        FleetOptions fleet = FleetOptions.NONE;
        for (String escaped : arguments.replace(",,", "\0").split(",", -1)) {
            String[] option = escaped.replace('\0', ',').split("=", 2);
            String name = option[0];
            String value = option.length == 2 ? option[1] : "";
            switch (name) {
                case "" -> {}
                case "out" -> out = file(value);
                case "overwrite" -> overwrite = flag(name, value);
                case "sampler" -> sampler = sampler(value);
                case "interval" -> interval = number(name, value, "1", "64k");
                case "rate" -> rate = (int) number(name, value, "1", "1000000");
                case "depth" -> depth = (int) number(name, value, "1", "1024");
                case "census" ->
                    census = value.isEmpty()
                            ? HEAPS_PER_CENSUS * Runtime.getRuntime().maxMemory()
                            : number(name, value, "1m", "1024t");
                case "calls" -> calls.add(pattern(value));
                case "max-size", "max-age", "keep", "metrics" -> fleet = fleet.with(name, value);
                default ->
                    throw new AgentException("unknown agent option '" + name + "'. The options are " + KNOWN + ".");
            }
        }
        if (depth == 0) {
            // A watched method may be anywhere in the stack of what is allocated under it.
            depth = calls.isEmpty() ? 64 : 1024;
        }
        return new AgentOptions(
                out, overwrite, sampler, interval, rate, depth, census, List.copyOf(calls), fleet.checked(out != null));
    }

    private static Sampling.Source sampler(String value) {
        return switch (value) {
            case "jvm" -> Sampling.Source.JVM;
            case "probes" -> Sampling.Source.PROBES;
            default -> throw new AgentException("the agent option sampler is jvm or probes, not '" + value + "'.");
        };
    }

    private static String pattern(String value) {
        try {
            return CallPattern.parse(value).text();
        } catch (RecordingException e) {
            throw new AgentException(String.valueOf(e.getMessage()), e);
        }
    }

    private static String file(String value) {
        if (value.isEmpty()) {
            throw new AgentException("the agent option out needs a file. Write out=app.tenure.");
        }
        return value;
    }

    private static boolean flag(String name, String value) {
        return switch (value) {
            case "", "true" -> true;
            case "false" -> false;
            default -> throw new AgentException("the agent option " + name + " is true or false, not '" + value + "'.");
        };
    }

    static long number(String name, String value, String least, String most) {
        long number = Sizes.parse(value);
        if (number < Sizes.parse(least) || number > Sizes.parse(most)) {
            throw new AgentException(
                    "the agent option " + name + " takes " + least + " to " + most + ", not '" + value + "'.");
        }
        return number;
    }
}
