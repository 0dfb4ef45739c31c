package dev.tenure.agent.metrics;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tenure.agent.AgentThread;
import io.prometheus.metrics.config.EscapingScheme;
import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.function.Supplier;

/**
 * Answers scrapes, one at a time, with what the Prometheus client writes. The client's own server is not used: it sets
 * system properties, and makes the JDK's HTTP server read its settings before the application has chosen them.
 */
final class Endpoint {
    private static final int PATIENCE_MILLIS = 2_000;
    private static final int LONGEST_REQUEST = 16 << 10;

    private final ServerSocket socket;

    Endpoint(String host, int port) throws IOException {
        socket = new ServerSocket(port, /* backlog= */ 0, InetAddress.getByName(host));
    }

    void serve(Supplier<MetricSnapshots> metrics) {
        new AgentThread("metrics", () -> {
                    while (!socket.isClosed()) {
                        try (Socket client = socket.accept()) {
                            answer(client, metrics);
                        } catch (IOException | RuntimeException | OutOfMemoryError e) {
                            rest();
                        }
                    }
                })
                .start();
    }

    /** The scraper sees that it failed. A JVM that is out of file descriptors must not be made to spin too. */
    private static void rest() {
        try {
            Thread.sleep(100);
        } catch (InterruptedException e) {
            // The application's doing; only close() ends this thread.
        }
    }

    private static void answer(Socket client, Supplier<MetricSnapshots> metrics) throws IOException {
        boolean found = request(client).matches("(?s)GET /(metrics)?[ ?].*");
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        if (found) {
            PrometheusTextFormatWriter.builder().build().write(body, metrics.get(), EscapingScheme.UNDERSCORE_ESCAPING);
        }
        String head = "HTTP/1.1 " + (found ? "200 OK" : "404 Not Found")
                + "\r\nContent-Type: " + PrometheusTextFormatWriter.CONTENT_TYPE
                + "\r\nContent-Length: " + body.size()
                + "\r\nConnection: close\r\n\r\n";
        client.getOutputStream().write(head.getBytes(US_ASCII));
        body.writeTo(client.getOutputStream());
    }

    /** Reads up to the empty line, within limits of time and size. */
    private static String request(Socket client) throws IOException {
        client.setSoTimeout(PATIENCE_MILLIS);
        long deadline = System.nanoTime() + PATIENCE_MILLIS * 1_000_000L;
        InputStream in = new BufferedInputStream(client.getInputStream());
        StringBuilder request = new StringBuilder();
        while (request.indexOf("\r\n\r\n", request.length() - 4) < 0) {
            int next = in.read();
            if (next < 0 || request.length() > LONGEST_REQUEST || System.nanoTime() - deadline > 0) {
                throw new IOException("no whole request");
            }
            request.append((char) next);
        }
        return request.toString();
    }

    void close() {
        try {
            socket.close();
        } catch (IOException e) {
            // It is closed all the same.
        }
    }
}
