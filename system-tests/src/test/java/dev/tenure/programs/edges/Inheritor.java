package dev.tenure.programs.edges;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Saves its environment to the file that it is given, prints the other files, and exits with 7. */
public final class Inheritor {
    private Inheritor() {}

    public static void main(String[] args) throws IOException {
        Files.write(Path.of(args[0]), Files.readAllBytes(Path.of("/proc/self/environ")));
        for (int i = 1; i < args.length; i++) {
            System.out.print(Files.readString(Path.of(args[i])));
        }
        for (String descriptor : Path.of("/proc/self/fd").toFile().list()) {
            Path link = Path.of("/proc/self/fd", descriptor);
            if (Files.exists(link) && Files.readSymbolicLink(link).endsWith("tenure.jar")) {
                System.out.println("holds a descriptor of Tenure's");
            }
        }
        System.exit(7);
    }
}
