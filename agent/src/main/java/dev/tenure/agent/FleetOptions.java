package dev.tenure.agent;

/**
 * The options for a JVM that is always recorded. A limit or port of 0 is none.
 *
 * @param keep how many of its files a rotation keeps
 */
public record FleetOptions(long maxBytes, long maxMillis, int keep, String metricsHost, int metricsPort) {
    static final FleetOptions NONE = new FleetOptions(0, 0, 0, "127.0.0.1", 0);
    static final String KNOWN = "max-size=SIZE, max-age=TIME, keep=N and metrics=[HOST:]PORT";

    FleetOptions with(String name, String value) {
        return switch (name) {
            case "max-size" ->
                new FleetOptions(
                        AgentOptions.number(name, value, "16k", "1t"), maxMillis, keep, metricsHost, metricsPort);
            case "max-age" -> new FleetOptions(maxBytes, millis(value), keep, metricsHost, metricsPort);
            case "keep" ->
                new FleetOptions(
                        maxBytes,
                        maxMillis,
                        (int) AgentOptions.number(name, value, "1", "100000"),
                        metricsHost,
                        metricsPort);
            default -> {
                int colon = value.lastIndexOf(':');
                int port = (int) AgentOptions.number(name, value.substring(colon + 1), "1", "65535");
                yield new FleetOptions(
                        maxBytes, maxMillis, keep, colon > 0 ? value.substring(0, colon) : metricsHost, port);
            }
        };
    }

    private static long millis(String value) {
        if (!value.matches("[1-9]\\d{0,5}[smhd]")) {
            throw new AgentException(
                    "the agent option max-age takes a time such as 30s, 10m, 1h or 1d, not '" + value + "'.");
        }
        long unitSeconds = switch (value.charAt(value.length() - 1)) {
            case 's' -> 1;
            case 'm' -> 60;
            case 'h' -> 3_600;
            default -> 86_400;
        };
        return 1_000 * unitSeconds * Long.parseLong(value.substring(0, value.length() - 1));
    }

    FleetOptions checked(boolean hasFile) {
        if (keep > 0 && !rotates()) {
            throw new AgentException("the agent option keep needs a rotation. Add max-size=SIZE or max-age=TIME.");
        }
        if (rotates() && !hasFile) {
            throw new AgentException("the agent options max-size and max-age need a file. Add out=FILE.");
        }
        return this;
    }

    boolean rotates() {
        return maxBytes > 0 || maxMillis > 0;
    }
}
