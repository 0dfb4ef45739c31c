package dev.tenure.cli;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds the files that come with the command: they lie in {@code lib/}, beside its jar. */
public final class Installation {
    private Installation() {}

    public static Path agentJar() {
        return library("tenure-agent.jar");
    }

    public static Path demoAppsJar() {
        return library("tenure-demo-apps.jar");
    }

    /** The launcher of the JDK that runs this command. */
    public static Path java() {
        return Path.of(System.getProperty("java.home"), "bin", "java");
    }

    public static Path library(String name) {
        Path file = ownJar().resolveSibling("lib").resolve(name);
        if (!Files.isRegularFile(file)) {
            throw new CommandFailure(file + " is missing. Build or unpack Tenure again.");
        }
        return file;
    }

    private static Path ownJar() {
        try {
            return Path.of(Installation.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
