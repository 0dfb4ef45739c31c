package dev.tenure.agent.footprint;

import dev.tenure.agent.control.Call;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BooleanSupplier;

/** What equal strings waste. Interning would save a copy's object and array; deduplication, only its array. */
final class DuplicateStrings {
    private static final int MAX_TEXTS = 4_096;
    private static final long BYTES_PER_TEXT = 80;
    private static final int SHOWN = 10;
    private static final int SHOWN_CHARS = 80;

    private final SeenSet distinct;

    /** By text: its extra copies and their bytes. Full, it takes no new text; a common one has come by then. */
    private final Map<String, long[]> repeated = new HashMap<>();

    private long strings;
    private long copies;
    private long objectBytes;
    private long arrayBytes;

    DuplicateStrings(BooleanSupplier mustStop) {
        distinct = new SeenSet(/* byIdentity= */ false, mustStop);
    }

    /** {@code ownArrayBytes} is 0 if the string shares its array with one that came before. */
    void add(String string, long size, long ownArrayBytes) {
        strings++;
        if (!distinct.add(string)) {
            copies++;
            objectBytes += size;
            arrayBytes += ownArrayBytes;
            long[] sums = repeated.size() < MAX_TEXTS
                    ? repeated.computeIfAbsent(string, text -> new long[2])
                    : repeated.get(string);
            if (sums != null) {
                sums[0]++;
                sums[1] += size + ownArrayBytes;
            }
        }
    }

    long slotsNeeded() {
        return distinct.slotsNeeded();
    }

    /** What the table of repeated texts takes. */
    long textBytes() {
        return repeated.size() * BYTES_PER_TEXT;
    }

    void report(Call call, boolean contents) throws IOException {
        call.row("strings", strings, copies, objectBytes + arrayBytes, arrayBytes);
        for (Map.Entry<String, long[]> text : repeated.entrySet().stream()
                .sorted(Comparator.comparingLong(entry -> -entry.getValue()[1]))
                .limit(contents ? SHOWN : 0)
                .toList()) {
            String start = text.getKey()
                    .substring(0, Math.min(SHOWN_CHARS, text.getKey().length()));
            call.row("text", start, text.getValue()[0], text.getValue()[1]);
        }
    }
}
