package workloads;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * A stream processor: it unzips access logs, parses them with a regular expression, and groups the hits by user in
 * tumbling windows. A window closes as a whole some time after its end, so its objects die together at different ages.
 */
final class LogsWorkload implements Workload {
    private static final Pattern LINE = Pattern.compile("(\\S+) (\\w+) \"GET (\\S+)\" (\\d+\\.\\d+)");
    private static final Duration LATENESS = Duration.ofMinutes(90);
    private static final int LINES_PER_FILE = 10_000;

    private record Hit(Instant time, String path, BigDecimal seconds) {}

    private final SplittableRandom random = new SplittableRandom(10);
    private final Words words = new Words(10_000);
    private final NavigableMap<Instant, Map<String, List<Hit>>> hours = new ConcurrentSkipListMap<>();
    private Instant now = Instant.EPOCH;

    @Override
    public int steps() {
        return 60;
    }

    @Override
    public long step(int index) throws IOException {
        try (BufferedReader lines = new BufferedReader(
                new InputStreamReader(new GZIPInputStream(new ByteArrayInputStream(file())), UTF_8))) {
            lines.lines().map(LINE::matcher).filter(Matcher::matches).forEach(this::add);
        }
        Map<Instant, Map<String, List<Hit>>> closed = hours.headMap(now.minus(LATENESS));
        long digest = closed.values().stream()
                .flatMap(users -> users.values().stream())
                .flatMap(List::stream)
                .map(hit -> hit.seconds().multiply(BigDecimal.valueOf(hit.path().length())))
                .reduce(BigDecimal.ZERO, BigDecimal::add)
                .longValue();
        closed.clear();
        return digest;
    }

    private void add(Matcher line) {
        Instant time = Instant.parse(line.group(1));
        hours.computeIfAbsent(time.truncatedTo(ChronoUnit.HOURS), hour -> new TreeMap<>())
                .computeIfAbsent(line.group(2), user -> new ArrayList<>())
                .add(new Hit(time, line.group(3), new BigDecimal(line.group(4))));
    }

    private byte[] file() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Writer out = new OutputStreamWriter(new GZIPOutputStream(bytes), UTF_8)) {
            for (int i = 0; i < LINES_PER_FILE; i++) {
                now = now.plusMillis(random.nextInt(100));
                out.write(now + " " + words.word(random) + " \"GET /" + words.word(random) + "/" + words.word(random)
                        + "\" " + random.nextInt(10) + "." + random.nextInt(1000) + "\n");
            }
        }
        return bytes.toByteArray();
    }
}
