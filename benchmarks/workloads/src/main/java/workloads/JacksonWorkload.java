package workloads;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Serialises invoices, parses them into trees and binds them back. A sliding window retains the
 * recent trees, so these all die at about the same age; one invoice in 50 is archived for longer.
 */
final class JacksonWorkload implements Workload {
    private static final int INVOICES_PER_STEP = 500;
    private static final int WINDOW = 4_000;
    private static final int ARCHIVE = 1_500;

    public record Line(String product, String description, int quantity, long cents, List<String> tags) {}

    public record Invoice(long id, String customer, Map<String, String> address, List<Line> lines) {}

    private final SplittableRandom random = new SplittableRandom(3);
    private final Words words = new Words(50_000);
    private final ObjectMapper mapper = new ObjectMapper();
    private final JsonNode[] window = new JsonNode[WINDOW];
    private final Deque<Invoice> archive = new ArrayDeque<>();
    private long nextId;

    @Override
    public int steps() {
        return 160;
    }

    @Override
    public long step(int index) throws IOException {
        long digest = 0;
        for (int i = 0; i < INVOICES_PER_STEP; i++) {
            long id = nextId++;
            byte[] json = mapper.writeValueAsBytes(newInvoice(id));
            ObjectNode tree = (ObjectNode) mapper.readTree(json);
            window[(int) (id % WINDOW)] = tree;

            Invoice invoice = mapper.readValue(json, Invoice.class);
            long total = invoice.lines().stream()
                    .mapToLong(line -> line.quantity() * line.cents())
                    .sum();
            tree.put("total", total);
            if (id % 50 == 0) {
                archive(invoice);
            }

            JsonNode recent = window[random.nextInt((int) Math.min(nextId, WINDOW))];
            digest = digest * 31 + total + mapper.writeValueAsString(recent).length();
        }
        return digest + archive.size();
    }

    private void archive(Invoice invoice) {
        archive.addLast(invoice);
        if (archive.size() > ARCHIVE) {
            archive.removeFirst();
        }
    }

    private Invoice newInvoice(long id) {
        int count = random.nextInt(100) == 0 ? 200 : 1 + random.nextInt(16);
        List<Line> lines = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            lines.add(new Line(
                    "P-" + random.nextInt(100_000),
                    words.sentence(random, 3 + random.nextInt(8)),
                    1 + random.nextInt(20),
                    random.nextInt(100_000),
                    List.of(words.word(random), words.word(random))));
        }
        Map<String, String> address = Map.of("street", words.sentence(random, 3), "city", words.word(random));
        return new Invoice(id, words.sentence(random, 2), address, lines);
    }
}
