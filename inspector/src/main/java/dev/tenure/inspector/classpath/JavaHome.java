package dev.tenure.inspector.classpath;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarFile;

/** An installed JDK or JRE. */
public record JavaHome(Path directory, int feature) {
    public static JavaHome current() {
        return new JavaHome(
                Path.of(System.getProperty("java.home")), Runtime.version().feature());
    }

    /** Takes the home directory, or the {@code java} launcher in it. */
    public static JavaHome at(Path given) {
        try {
            Path path = given.toRealPath();
            Path home = Files.isRegularFile(path) ? path.resolveSibling("..").normalize() : path;
            boolean modular = Files.exists(home.resolve("lib/modules"));
            if (!modular
                    && !Files.exists(home.resolve("jre/lib/rt.jar"))
                    && !Files.exists(home.resolve("lib/rt.jar"))) {
                throw new IOException("no class library");
            }
            return new JavaHome(home, modular ? featureOf(home) : 8);
        } catch (IOException | NumberFormatException e) {
            throw new ClassPathException(
                    given + " is not a Java home. Name the directory that holds bin/java, of JDK 8 or later.", e);
        }
    }

    /** Not every distribution has a {@code release} file. */
    private static int featureOf(Path home) throws IOException {
        try (JarFile jar = new JarFile(home.resolve("lib/jrt-fs.jar").toFile())) {
            String version = jar.getManifest().getMainAttributes().getValue(Attributes.Name.IMPLEMENTATION_VERSION);
            return Integer.parseInt(String.valueOf(version).replaceFirst("\\D.*", ""));
        }
    }

    public Path launcher() {
        return directory.resolve("bin").resolve("java");
    }
}
