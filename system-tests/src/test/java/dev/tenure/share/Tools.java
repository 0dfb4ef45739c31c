package dev.tenure.share;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Other makers' programs, which Tenure's output is tried on. */
final class Tools {
    private Tools() {}

    /** Finds a program on the path. Without it the test is skipped, unless {@code .ci/run} has installed it. */
    static Path require(String name) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(directory -> Path.of(directory, name))
                .filter(Files::isExecutable)
                .findFirst();
        if (System.getenv("TENURE_TEST_TOOLS") != null) {
            assertThat(found).as(name).isPresent();
        }
        assumeTrue(found.isPresent(), name + " is not installed");
        return found.get();
    }

    static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
