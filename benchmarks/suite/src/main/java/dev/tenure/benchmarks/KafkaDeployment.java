package dev.tenure.benchmarks;

import dev.tenure.benchmarks.load.BrokerClient;
import dev.tenure.benchmarks.load.Client;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.Uuid;

/** One Kafka node that is both broker and KRaft controller. */
final class KafkaDeployment implements Deployment {
    private static final String CLASS_PATH =
            Runs.ROOT.resolve("benchmarks/kafka/target/lib").toAbsolutePath() + "/*";

    private static final String SETTINGS = """
            process.roles=broker,controller
            node.id=1
            listeners=PLAINTEXT://127.0.0.1:BROKER_PORT,CONTROLLER://127.0.0.1:CONTROLLER_PORT
            advertised.listeners=PLAINTEXT://127.0.0.1:BROKER_PORT
            controller.listener.names=CONTROLLER
            controller.quorum.voters=1@127.0.0.1:CONTROLLER_PORT
            log.dirs=DATA
            offsets.topic.replication.factor=1
            offsets.topic.num.partitions=4
            group.initial.rebalance.delay.ms=0
            # The default of 128 MB would take half of the heap.
            log.cleaner.dedupe.buffer.size=33554432
            # Old segments go promptly, so that a long run does not fill the disk.
            log.segment.bytes=33554432
            log.retention.bytes=67108864
            log.retention.check.interval.ms=2000
            log.initial.task.delay.ms=2000
            log.segment.delete.delay.ms=1000
            """;

    private final Path settings;
    private final Path data;

    private KafkaDeployment(Path directory) {
        settings = directory.resolve("server.properties");
        data = directory.resolve("data");
    }

    /** Writes the settings and formats the storage, as an operator does before the first start. */
    static KafkaDeployment format(String java, Path directory) throws IOException, InterruptedException {
        KafkaDeployment deployment = new KafkaDeployment(directory);
        // The controller's port must be known before it starts, so the system is asked for free ones here.
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket broker = new ServerSocket(0, 1, loopback);
                ServerSocket controller = new ServerSocket(0, 1, loopback)) {
            Files.writeString(
                    deployment.settings,
                    SETTINGS.replace("BROKER_PORT", Integer.toString(broker.getLocalPort()))
                            .replace("CONTROLLER_PORT", Integer.toString(controller.getLocalPort()))
                            .replace("DATA", deployment.data.toString()));
        }
        Runs.output(List.of(
                java,
                "-cp",
                CLASS_PATH,
                "kafka.tools.StorageTool",
                "format",
                "--cluster-id=" + Uuid.randomUuid(),
                "--config=" + deployment.settings));
        return deployment;
    }

    @Override
    public List<String> arguments() {
        return List.of("-cp", CLASS_PATH, "kafka.Kafka", settings.toString());
    }

    @Override
    public Pattern readyPattern() {
        return Pattern.compile(
                "(?s)advertised\\.listeners = \\[PLAINTEXT://127\\.0\\.0\\.1:(\\d+).*Kafka Server started");
    }

    @Override
    public Client connect(int port) throws IOException, InterruptedException {
        return BrokerClient.connect(port);
    }

    @Override
    public void deleteData() throws IOException {
        try (Stream<Path> files = Files.walk(data)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
