package dev.tenure.benchmarks.load;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.errors.WakeupException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.LongDeserializer;
import org.apache.kafka.common.serialization.LongSerializer;

/**
 * A producer and a consumer of one Kafka topic. A request is one record, which is answered when the consumer has read
 * the same bytes back, so its latency is end to end.
 */
public final class BrokerClient implements Client {
    private static final String TOPIC = "events";
    private static final int PARTITIONS = 4;

    /** The broker reads each produce request into its heap, so large records make garbage at little cost in CPU. */
    private static final int MAX_RECORD_BYTES = 448 << 10;

    private record Sent(byte[] value, CompletableFuture<Void> consumed) {}

    private final Random random = new Random(1);

    /** Each record is a slice of this, which is cheaper than drawing its bytes. */
    private final byte[] noise = new byte[2 * MAX_RECORD_BYTES];

    private final Map<Long, Sent> unconsumed = new ConcurrentHashMap<>();
    private final Producer<Long, byte[]> producer;
    private final Consumer<Long, byte[]> consumer;
    private final Thread consuming = new Thread(this::consume, "load-consumer");
    private long nextKey;

    private BrokerClient(String address) {
        random.nextBytes(noise);
        producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", address, "max.block.ms", Load.TIMEOUT.toMillis()),
                new LongSerializer(),
                new ByteArraySerializer());
        consumer = new KafkaConsumer<>(
                Map.of(
                        "bootstrap.servers",
                        address,
                        "group.id",
                        "load",
                        "auto.offset.reset",
                        "earliest",
                        "auto.commit.interval.ms",
                        200),
                new LongDeserializer(),
                new ByteArrayDeserializer());
    }

    /** Creates the topic, and returns when a first record has made the whole trip. */
    public static BrokerClient connect(int port) throws IOException, InterruptedException {
        String address = "127.0.0.1:" + port;
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", address))) {
            admin.createTopics(List.of(new NewTopic(TOPIC, PARTITIONS, (short) 1)))
                    .all()
                    .get();
        } catch (ExecutionException e) {
            throw new IOException("the broker did not create the topic", e);
        }
        BrokerClient client = new BrokerClient(address);
        client.consuming.start();
        try {
            client.sendNext().get(1, TimeUnit.MINUTES);
        } catch (ExecutionException | TimeoutException e) {
            client.close();
            throw new IOException("the broker did not deliver a first record", e);
        }
        return client;
    }

    @Override
    public int requestsPerSecond() {
        return 200;
    }

    @Override
    public CompletableFuture<?> sendNext() {
        long key = nextKey++;
        int from = random.nextInt(MAX_RECORD_BYTES);
        byte[] value = Arrays.copyOfRange(noise, from, from + 1 + random.nextInt(MAX_RECORD_BYTES));
        CompletableFuture<Void> consumed = new CompletableFuture<>();
        unconsumed.put(key, new Sent(value, consumed));
        // A record that failed or timed out must be forgotten too.
        var unusedRemoval = consumed.whenComplete((nothing, failure) -> unconsumed.remove(key));
        var unusedAcknowledgement = producer.send(new ProducerRecord<>(TOPIC, key, value), (metadata, failure) -> {
            if (failure != null) {
                consumed.completeExceptionally(failure);
            }
        });
        return consumed;
    }

    private void consume() {
        try (consumer) {
            consumer.subscribe(List.of(TOPIC));
            while (true) {
                consumer.poll(Duration.ofSeconds(1)).forEach(this::check);
            }
        } catch (WakeupException closing) {
            // This is how close ends the loop.
        }
    }

    private void check(ConsumerRecord<Long, byte[]> record) {
        Sent sent = unconsumed.get(record.key());
        if (sent == null) {
            // It came too late, and has been counted as failed.
            return;
        }
        if (Arrays.equals(sent.value(), record.value())) {
            sent.consumed().complete(null);
        } else {
            sent.consumed().completeExceptionally(new IOException("record " + record.key() + " came back changed"));
        }
    }

    @Override
    public void close() {
        producer.close(Duration.ZERO);
        consumer.wakeup();
        try {
            consuming.join(Load.TIMEOUT.toMillis());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
