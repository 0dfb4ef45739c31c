package dev.tenure.agent.metrics;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tenure.agent.AgentThread;
import dev.tenure.agent.Stderr;
import dev.tenure.agent.io.UncountedChannel;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import jdk.internal.misc.Unsafe;
import org.jspecify.annotations.Nullable;

/**
 * Answers scrapes, one at a time, with what the Prometheus client writes. The client's own server is not used: it sets
 * system properties, and makes the JDK's HTTP server read its settings before the application has chosen them.
 */
final class Endpoint {
    /** How long {@code main} has to choose the JDK's network settings, which the first socket fixes for good. */
    private static final long HEAD_START_MILLIS = 3_000;

    private static final long PATIENCE_MILLIS = 2_000;
    private static final long REBIND_MILLIS = 1_000;
    private static final long REST_MILLIS = 100;
    private static final long POLL_MILLIS = 2;
    private static final int LONGEST_REQUEST = 16 << 10;

    private final String host;
    private final int port;
    private volatile @Nullable ServerSocketChannel socket;
    private volatile boolean closed;

    Endpoint(String host, int port) {
        this.host = host;
        this.port = port;
    }

    void serve(Supplier<MetricSnapshots> metrics) {
        new AgentThread("metrics", () -> {
                    awaitNetworkSettings();
                    ServerSocketChannel server = bindWhenFree();
                    socket = server;
                    while (server != null && !closed) {
                        try (SocketChannel client = server.accept()) {
                            client.configureBlocking(false);
                            answer(new UncountedChannel(client), metrics);
                        } catch (IOException | RuntimeException | OutOfMemoryError e) {
                            // The scraper sees that it failed. A JVM that is out of descriptors must not spin too.
                            pause(REST_MILLIS);
                        }
                    }
                    close();
                })
                .start();
    }

    /** An application that has begun to use the network has made its choice. */
    private void awaitNetworkSettings() {
        long deadline = after(HEAD_START_MILLIS);
        while (!closed && !isPast(deadline) && Unsafe.getUnsafe().shouldBeInitialized(InetAddress.class)) {
            pause(REST_MILLIS);
        }
    }

    /** The port may be held by the JVM that this one replaces. Returns null if the endpoint is closed first. */
    private @Nullable ServerSocketChannel bindWhenFree() {
        for (boolean first = true; !closed; first = false) {
            try {
                return bind();
            } catch (IOException e) {
                if (first) {
                    Stderr.warn(
                            "cannot serve metrics on " + host + ":" + port + " (" + e.getMessage()
                                    + "). Free that address or choose another. The agent keeps trying, and the recording goes on.");
                }
                pause(REBIND_MILLIS);
            }
        }
        return null;
    }

    private ServerSocketChannel bind() throws IOException {
        ServerSocketChannel server = ServerSocketChannel.open();
        try {
            return server.bind(new InetSocketAddress(InetAddress.getByName(host), port));
        } catch (IOException | IllegalArgumentException e) {
            server.close();
            throw e instanceof IOException failed ? failed : new IOException("this JVM does not use IPv6", e);
        }
    }

    private static void answer(ByteChannel client, Supplier<MetricSnapshots> metrics) throws IOException {
        boolean found = request(client).matches("(?s)GET /(metrics)?[ ?].*");
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        if (found) {
            PrometheusTextFormatWriter.builder().build().write(body, metrics.get(), EscapingScheme.UNDERSCORE_ESCAPING);
        }
        String head = "HTTP/1.1 " + (found ? "200 OK" : "404 Not Found")
                + "\r\nContent-Type: " + PrometheusTextFormatWriter.CONTENT_TYPE
                + "\r\nContent-Length: " + body.size()
                + "\r\nConnection: close\r\n\r\n";
        write(client, head.getBytes(US_ASCII));
        write(client, body.toByteArray());
    }

    /** Reads up to the empty line, within limits of time and size. */
    private static String request(ByteChannel client) throws IOException {
        long deadline = after(PATIENCE_MILLIS);
        ByteBuffer bytes = ByteBuffer.allocate(LONGEST_REQUEST);
        String request = "";
        while (!request.contains("\r\n\r\n")) {
            int read = client.read(bytes);
            if (read < 0 || (read == 0 && (!bytes.hasRemaining() || isPast(deadline)))) {
                throw new IOException("no whole request");
            } else if (read == 0) {
                pause(POLL_MILLIS);
            } else {
                request = new String(bytes.array(), 0, bytes.position(), US_ASCII);
            }
        }
        return request;
    }

    private static void write(ByteChannel client, byte[] bytes) throws IOException {
        long deadline = after(PATIENCE_MILLIS);
        for (ByteBuffer rest = ByteBuffer.wrap(bytes); rest.hasRemaining(); ) {
            if (client.write(rest) == 0) {
                if (isPast(deadline)) {
                    throw new IOException("the scraper does not read");
                }
                pause(POLL_MILLIS);
            }
        }
    }

    private static long after(long millis) {
        return System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(millis);
    }

    private static boolean isPast(long deadline) {
        return System.nanoTime() - deadline > 0;
    }

    private static void pause(long millis) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }

    void close() {
        closed = true;
        ServerSocketChannel server = socket;
        try {
            if (server != null) {
                server.close();
            }
        } catch (IOException e) {
            // It is closed all the same.
        }
    }
}
