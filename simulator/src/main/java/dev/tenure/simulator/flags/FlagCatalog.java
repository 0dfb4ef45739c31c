package dev.tenure.simulator.flags;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;

/** Which memory flags exist in which JDK, and which one a misspelt name was meant to be. */
final class FlagCatalog {
    private static final List<Integer> RELEASES = List.of(8, 11, 17, 21, 25);

    private record Span(int first, int last) {}

    private static final Map<String, Span> SPANS = read();

    private FlagCatalog() {}

    static boolean isMemoryFlag(String name) {
        return SPANS.containsKey(name);
    }

    /** Says why a JDK refuses a memory flag. Between two listed releases, the flag has the benefit of the doubt. */
    static Optional<String> whyRefused(String name, int jdk) {
        Span span = Objects.requireNonNull(SPANS.get(name), name);
        if (RELEASES.stream().anyMatch(release -> release > span.last() && release <= jdk)) {
            return Optional.of("JDK " + jdk + " no longer has " + name + " (JDK " + span.last() + " does)");
        }
        if (RELEASES.stream().anyMatch(release -> release < span.first() && release >= jdk)) {
            return Optional.of("JDK " + jdk + " does not have " + name + " yet (JDK " + span.first() + " does)");
        }
        return Optional.empty();
    }

    /** The memory flag that is a few slips of the finger away, if there is one. */
    static Optional<String> nearest(String name) {
        int slips = Math.max(1, Math.min(3, name.length() / 5));
        return SPANS.keySet().stream()
                .filter(known -> distance(name, known) <= slips)
                .min(Comparator.comparingInt((String known) -> distance(name, known))
                        .thenComparing(known -> Flag.named(known).isEmpty()));
    }

    /** Edit distance, ignoring case; swapping two neighbours is one edit. */
    private static int distance(String one, String other) {
        char[] a = one.toLowerCase(Locale.ROOT).toCharArray();
        char[] b = other.toLowerCase(Locale.ROOT).toCharArray();
        if (Math.abs(a.length - b.length) > 3) {
            return Integer.MAX_VALUE;
        }
        int[][] edits = new int[a.length + 1][b.length + 1];
        for (int i = 0; i <= a.length; i++) {
            for (int j = 0; j <= b.length; j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int best = edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
                if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                    best = Math.min(best, edits[i - 2][j - 2] + 1);
                }
                edits[i][j] = Math.min(best, 1 + Math.min(edits[i - 1][j], edits[i][j - 1]));
            }
        }
        return edits[a.length][b.length];
    }

    private static Map<String, Span> read() {
        Map<String, Span> spans = new TreeMap<>();
        try (InputStream in = FlagCatalog.class.getResourceAsStream("memory-flags.txt")) {
            for (String line : new String(in.readAllBytes(), UTF_8).split("\n", -1)) {
                String[] words = line.strip().split(" ", -1);
                if (words.length == 3) {
                    spans.put(words[0], new Span(Integer.parseInt(words[1]), Integer.parseInt(words[2])));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return spans;
    }
}
