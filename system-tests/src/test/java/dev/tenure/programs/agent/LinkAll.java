package dev.tenure.programs.agent;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Links, and so verifies, every class of the given modules, jars and directories. It initialises none. */
public final class LinkAll {
    private static int linked;

    private LinkAll() {}

    public static void main(String[] args) throws IOException {
        List<URL> path = new ArrayList<>();
        for (String source : args) {
            path.add(Path.of(source).toUri().toURL());
        }
        ClassLoader loader = new URLClassLoader(path.toArray(new URL[0]), ClassLoader.getSystemClassLoader());
        for (String source : args) {
            if (source.endsWith(".jar")) {
                try (FileSystem jar = FileSystems.newFileSystem(Path.of(source))) {
                    linkAll(jar.getPath("/"), loader);
                }
            } else if (Files.isDirectory(Path.of(source))) {
                linkAll(Path.of(source), loader);
            } else {
                linkAll(FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules", source), loader);
            }
        }
        System.out.println(linked);
    }

    private static void linkAll(Path root, ClassLoader loader) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            files.map(file -> root.relativize(file).toString())
                    .filter(name -> name.endsWith(".class") && !name.contains("-"))
                    .forEach(name -> link(name.substring(0, name.length() - 6).replace('/', '.'), loader));
        }
    }

    @SuppressWarnings("ReturnValueIgnored")
    private static void link(String name, ClassLoader loader) {
        try {
            Class.forName(name, false, loader).getDeclaredConstructors();
            linked++;
        } catch (VerifyError | ClassFormatError e) {
            System.err.println(name + ": " + e);
        } catch (ClassNotFoundException | LinkageError e) {
            // It needs an optional library.
        }
    }
}
