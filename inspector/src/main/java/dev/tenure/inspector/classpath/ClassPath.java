package dev.tenure.inspector.classpath;

import dev.tenure.meter.NearNames;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The classes of a JDK and of a class path, searched in that order, as a JVM would. */
public final class ClassPath implements AutoCloseable {
    private final List<String> entries;
    private final Roots application;
    private final Roots java8Library;
    private final @Nullable FileSystem image;
    private final boolean ownImage;

    /** Takes a path as {@code java -cp} does; it may be empty. */
    public ClassPath(JavaHome home, String path) {
        entries = path.isEmpty() ? List.of() : List.of(path.split(File.pathSeparator, -1));
        ownImage = !home.directory().equals(JavaHome.current().directory());
        try {
            application = new Roots(entries, Math.max(9, home.feature()));
            String jre = home.directory().toString();
            URI jrt = URI.create("jrt:/");
            if (home.feature() == 8) {
                java8Library = new Roots(List.of(jre + "/jre/lib/*", jre + "/lib/rt.jar"), 9);
                image = null;
            } else {
                java8Library = new Roots(List.of(), 9);
                image = ownImage
                        ? FileSystems.newFileSystem(jrt, Map.of("java.home", jre))
                        : FileSystems.getFileSystem(jrt);
            }
        } catch (IOException | InvalidPathException e) {
            throw unreadable(e);
        }
    }

    /**
     * Finds a class by a name as people write it: with dots or slashes, with a dot before a nested class, or without
     * {@code java.lang}.
     */
    public ClassFile named(String typed) {
        String name = typed.replaceFirst("\\.class$", "").replace('.', '/');
        for (String guess : List.of(name, "java/lang/" + name)) {
            for (StringBuilder nested = new StringBuilder(guess); ; ) {
                ClassFile found = find(nested.toString());
                if (found != null) {
                    return found;
                }
                int last = nested.lastIndexOf("/");
                if (last < 0) {
                    break;
                }
                nested.setCharAt(last, '$');
            }
        }
        throw new ClassPathException("There is no class " + typed + " in the JDK"
                + (entries.isEmpty() ? "" : " or on the class path") + "." + remedy(name.replace('/', '.')));
    }

    /** Finds a class by its name in a class file, with slashes. */
    public @Nullable ClassFile find(String name) {
        if (name.isEmpty() || name.startsWith("/") || name.contains("//")) {
            return null;
        }
        try {
            String file = name + ".class";
            Path inJdk = image == null ? search(java8Library, file) : inImage(image, name, file);
            Path found = inJdk != null ? inJdk : search(application, file);
            return found == null ? null : ClassFile.read(found, name, inJdk != null);
        } catch (InvalidPathException e) {
            return null;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static @Nullable Path search(Roots roots, String file) throws IOException {
        Path root;
        for (int i = 0; (root = roots.get(i)) != null; i++) {
            if (Files.isRegularFile(root.resolve(file))) {
                return root.resolve(file);
            }
        }
        return null;
    }

    private static @Nullable Path inImage(FileSystem image, String name, String file) throws IOException {
        String inPackage = name.substring(0, Math.max(0, name.lastIndexOf('/'))).replace('/', '.');
        Path modules = image.getPath("/packages", inPackage);
        if (inPackage.isEmpty() || !Files.isDirectory(modules)) {
            return null;
        }
        try (Stream<Path> links = Files.list(modules)) {
            return links.map(
                            link -> image.getPath("/modules", link.getFileName().toString(), file))
                    .filter(Files::isRegularFile)
                    .findFirst()
                    .orElse(null);
        }
    }

    private String remedy(String name) {
        for (String entry : entries) {
            if (!entry.endsWith("*") && !Files.exists(Path.of(entry))) {
                return " The entry " + entry + " does not exist.";
            }
        }
        try {
            String near = NearNames.suggestion(name, names(application));
            if (near.isEmpty()) {
                List<String> inJdk = image == null ? names(java8Library) : names(image.getPath("/modules/java.base"));
                near = NearNames.suggestion(name, inJdk);
            }
            return near.isEmpty() ? " Give its full name, and its jar or directory with --cp." : near;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private static List<String> names(Roots roots) throws IOException {
        List<String> names = new ArrayList<>();
        Path root;
        for (int i = 0; (root = roots.get(i)) != null; i++) {
            names.addAll(names(root));
        }
        return names;
    }

    /** Bounded, as a class path may start in a directory as large as the user's home. */
    private static List<String> names(Path root) {
        List<String> names = new ArrayList<>();
        try (Stream<Path> files = Files.walk(root)) {
            files.limit(100_000)
                    .map(file -> root.relativize(file).toString())
                    .filter(file -> file.endsWith(".class") && !file.contains("-"))
                    .forEach(file -> names.add(file.substring(0, file.lastIndexOf('.'))
                            .replace('/', '.')
                            .replace('\\', '.')));
        } catch (IOException | UncheckedIOException e) {
            // What could be listed is enough for a suggestion.
        }
        return names;
    }

    private static ClassPathException unreadable(Exception cause) {
        return new ClassPathException("Cannot read the class path: " + cause.getMessage() + ". Check --cp.", cause);
    }

    @Override
    public void close() {
        try (application;
                java8Library) {
            if (image != null && ownImage) {
                image.close();
            }
        } catch (IOException e) {
            throw unreadable(e);
        }
    }
}
