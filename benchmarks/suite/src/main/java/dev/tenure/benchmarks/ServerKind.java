package dev.tenure.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;

/** The real servers that the benchmarks can run. */
enum ServerKind {
    SPRING,
    KAFKA;

    Deployment deploy(String java, Path directory) throws IOException, InterruptedException {
        return switch (this) {
            case SPRING -> new SpringDeployment();
            case KAFKA -> KafkaDeployment.format(java, directory);
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
