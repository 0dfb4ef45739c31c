package workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;

/**
 * A batch job in phases: it writes a CSV file in memory, parses it, sorts and groups the rows, and drops them all at
 * once. Batches differ in size, and the file and the lists are arrays of megabytes.
 */
final class BatchWorkload implements Workload {
    private record Sale(String customer, String product, int day, long cents) {}

    private final SplittableRandom random = new SplittableRandom(7);
    private final Words words = new Words(40_000);
    private Map<String, Long> previousTotals = Map.of();

    @Override
    public int steps() {
        return 24;
    }

    @Override
    public long step(int index) {
        List<Sale> sales = parse(export(20_000 + random.nextInt(140_000)));
        sales.sort(Comparator.comparingInt(Sale::day));
        Map<String, Long> totals =
                sales.stream().collect(Collectors.groupingBy(Sale::customer, Collectors.summingLong(Sale::cents)));
        long returning =
                totals.keySet().stream().filter(previousTotals::containsKey).count();
        previousTotals = totals;
        long[] amounts = sales.stream().mapToLong(Sale::cents).toArray();
        Arrays.sort(amounts);
        return returning * 31
                + amounts[amounts.length / 2]
                + sales.get(0).product().length();
    }

    private byte[] export(int rows) {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        for (int i = 0; i < rows; i++) {
            String line = words.word(random) + "," + words.sentence(random, 2) + "," + random.nextInt(365) + ","
                    + random.nextInt(100_000) + "\n";
            file.writeBytes(line.getBytes(UTF_8));
        }
        return file.toByteArray();
    }

    private static List<Sale> parse(byte[] file) {
        List<Sale> sales = new ArrayList<>();
        new String(file, UTF_8).lines().forEach(line -> {
            String[] cells = line.split(",", -1);
            sales.add(new Sale(cells[0], cells[1], Integer.parseInt(cells[2]), Long.parseLong(cells[3])));
        });
        return sales;
    }
}
