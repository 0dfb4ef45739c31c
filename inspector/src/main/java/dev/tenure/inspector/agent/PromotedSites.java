package dev.tenure.inspector.agent;

import dev.tenure.inspector.attach.AttachFailure;
import dev.tenure.inspector.attach.Watchdog;
import dev.tenure.protocol.Message;
import dev.tenure.protocol.Message.Kind;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Follows which sites are putting bytes in old. The agent samples allocations for as long as this is open. */
public final class PromotedSites implements AutoCloseable {
    /** Estimated from samples, over the last ten seconds. */
    public record Site(String name, long bytesPerSecond) {}

    private record Gain(long atNanos, Map<String, Long> bytes) {}

    /** Promotion comes in bursts, one at each collection. */
    private static final Duration WINDOW = Duration.ofSeconds(10);

    private final Exchange exchange;
    private final Thread reader = new Thread(this::read, "promoted");
    private final Deque<Gain> gains = new ArrayDeque<>();
    private Map<String, Long> totals = Map.of();
    private volatile String state = "Starting";
    private volatile String warning = "";

    public PromotedSites(AgentLink link, boolean allowFullCollection) {
        exchange = link.start("promoted", "", allowFullCollection);
        reader.setDaemon(true);
        reader.start();
    }

    private void read() {
        try {
            for (Message message = exchange.next(Watchdog.UNLIMITED);
                    message.kind() != Kind.DONE;
                    message = exchange.next(Watchdog.UNLIMITED)) {
                switch (message.kind()) {
                    case ROW -> add(message.words());
                    case WARNING -> warning = message.text();
                    default -> state = message.text();
                }
            }
        } catch (AttachFailure failure) {
            state = String.valueOf(failure.getMessage());
        }
    }

    /** A site that has just joined the leaders brings its past along, which is no gain. */
    private synchronized void add(List<String> row) {
        Map<String, Long> latest = new HashMap<>();
        Map<String, Long> gained = new HashMap<>();
        for (int i = 0; i < row.size(); i += 2) {
            long bytes = Long.parseLong(row.get(i + 1));
            latest.put(row.get(i), bytes);
            gained.put(row.get(i), Math.max(0, bytes - totals.getOrDefault(row.get(i), bytes)));
        }
        totals = latest;
        gains.add(new Gain(System.nanoTime(), gained));
        while (gains.getLast().atNanos() - gains.getFirst().atNanos() > WINDOW.toNanos()) {
            gains.removeFirst();
        }
        state = "";
    }

    /** The fastest first. */
    public synchronized List<Site> now() {
        Map<String, Long> sums = new HashMap<>();
        gains.stream()
                .skip(1)
                .forEach(gain -> gain.bytes().forEach((site, bytes) -> sums.merge(site, bytes, Long::sum)));
        List<Site> sites = new ArrayList<>();
        sums.forEach((site, bytes) -> {
            if (bytes > 0) {
                double seconds = (gains.getLast().atNanos() - gains.getFirst().atNanos()) / 1e9;
                sites.add(new Site(site, Math.round(bytes / seconds)));
            }
        });
        sites.sort(Comparator.comparingLong(Site::bytesPerSecond).reversed());
        return sites;
    }

    /** What the agent is doing, or why sites are missing; empty when all is well. */
    public String remark() {
        return state.isEmpty() ? warning : state;
    }

    /** Returns when the agent has restored the classes. */
    @Override
    public void close() {
        exchange.stop();
        try (exchange) {
            reader.join(Watchdog.PROMPT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
