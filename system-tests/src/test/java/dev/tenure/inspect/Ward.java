package dev.tenure.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.harness.Built;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.programs.inspect.Patient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.StreamSupport;

/** A running {@link Patient}, and the commands aimed at it. */
final class Ward implements AutoCloseable {
    static final Path CLASSES = Built.compiledForJava8(Patient.class);

    final Fork fork;
    private final Path directory;
    private final long pid;
    private int orders;

    private Ward(Path directory, Fork fork) {
        this.directory = directory;
        this.fork = fork.awaitOutput("ready");
        this.pid = fork.process()
                .descendants()
                .mapToLong(ProcessHandle::pid)
                .findFirst()
                .orElse(fork.pid());
    }

    static Ward admit(Path directory, Jdk jdk, String... flags) {
        return admit(directory, List.of(), jdk, CLASSES, flags);
    }

    /** @param wrapper a command that runs the rest of its arguments */
    static Ward admit(Path directory, List<String> wrapper, Jdk jdk, Path classes, String... flags) {
        return new Ward(directory, Fork.start(directory, wrapper, command(jdk, classes, flags)));
    }

    static List<Object> command(Jdk jdk, Path classes, String... flags) {
        return List.of(jdk.java(), "-Xmx128m", List.of(flags), "-cp", classes, Patient.class.getName(), "hunter2");
    }

    long pid() {
        return pid;
    }

    /** Gives an order, and returns the answer once it has been carried out. */
    String order(String order) {
        String number = "#" + ++orders + "#";
        fork.tell(number + " " + order);
        String out = fork.awaitOutput("done " + number).out();
        return out.substring(out.indexOf(number) + number.length(), out.indexOf("done " + number))
                .strip();
    }

    /** What the JVM's own MXBeans say: used, committed and max for a pool, one count for anything else. */
    Map<String, long[]> beans() {
        Map<String, long[]> beans = new LinkedHashMap<>();
        for (String bean : order("beans").split(";", 0)) {
            String[] sides = bean.split("=", 2);
            beans.put(
                    sides[0],
                    Arrays.stream(sides[1].split(",", 0))
                            .mapToLong(Long::parseLong)
                            .toArray());
        }
        return beans;
    }

    /** Larger while the program's class has probes. */
    int bytecodeOffset() {
        return Integer.parseInt(order("offset"));
    }

    /** Has a thread spin, and asks until it is the busiest: on a loaded machine it may get no turn in one interval. */
    JsonNode threadsWhileOneSpins() {
        order("spin");
        JsonNode threads = await().atMost(Fork.PATIENCE)
                .until(
                        () -> tenure("threads", "--interval", "200ms", "--json").json(),
                        report -> report.at("/threads/0/name").asText().equals("spinner")
                                && report.at("/threads/0/cpuPercent").asDouble() > 0);
        order("rest");
        return threads;
    }

    Exit tenure(String command, Object... options) {
        return Fork.tenure(directory, command, pid, List.of(options));
    }

    Fork startTenure(String command, Object... options) {
        return Fork.start(directory, Fork.tenureCommand(), command, pid, List.of(options));
    }

    /** The JVM still answers, and never printed the thread dump that a stray SIGQUIT causes. */
    void assertUnharmed() {
        order("nothing");
        assertThat(fork.out()).doesNotContain("Full thread dump");
    }

    void signal(String name) {
        signal(pid, name);
    }

    static void signal(long pid, String name) {
        Fork.run(Built.ROOT, "sh", "-c", "kill -" + name + " " + pid).succeeded();
    }

    static List<JsonNode> list(JsonNode array) {
        return StreamSupport.stream(array.spliterator(), false).toList();
    }

    static JsonNode find(JsonNode array, String key, Object value) {
        return list(array).stream()
                .filter(element -> element.get(key).asText().equals(value.toString()))
                .findFirst()
                .orElseThrow(() -> new AssertionError("no " + key + " is " + value + " in " + array));
    }

    /** Lets it end by itself first, so that it takes its socket and counters with it. */
    @Override
    public void close() throws IOException, InterruptedException {
        try (fork) {
            fork.process().getOutputStream().close();
            fork.process().waitFor(2, TimeUnit.SECONDS);
        }
    }
}
