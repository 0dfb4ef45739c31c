package dev.tenure.inspector.classpath;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The directories that a class path's packages start in. An archive is opened only when a search gets to it. */
final class Roots implements Closeable {
    /** Where Spring Boot's jars and web archives keep their {@code classes} and {@code lib}. */
    private static final List<String> NESTS = List.of("BOOT-INF", "WEB-INF");

    private final List<Path> opened = new ArrayList<>();
    private final Deque<Path> unopened = new ArrayDeque<>();
    private final Set<Path> seen = new HashSet<>();
    private final Deque<FileSystem> archives = new ArrayDeque<>();
    private final int release;

    /** A multi-release jar gives its classes for {@code release}. */
    Roots(List<String> entries, int release) throws IOException {
        this.release = release;
        for (String entry : entries) {
            boolean wildcard = entry.endsWith("*");
            Path path = Path.of(wildcard ? entry.substring(0, entry.length() - 1) : entry);
            if (Files.exists(path)) {
                unopened.addAll(wildcard ? jarsIn(path.toAbsolutePath()) : List.of(path.toAbsolutePath()));
            }
        }
    }

    /** The root at a position in the search order, or null past the last. */
    @Nullable
    Path get(int position) throws IOException {
        while (opened.size() <= position && !unopened.isEmpty()) {
            open(unopened.removeFirst());
        }
        return position < opened.size() ? opened.get(position) : null;
    }

    private void open(Path entry) throws IOException {
        if (!seen.add(entry.normalize())) {
            return;
        }
        Path root = Files.isDirectory(entry) ? entry : archive(entry);
        opened.add(root);
        List<Path> inner = new ArrayList<>();
        for (String nest : NESTS) {
            inner.add(root.resolve(nest).resolve("classes"));
            inner.addAll(jarsIn(root.resolve(nest).resolve("lib")));
        }
        if (entry.getFileSystem().equals(FileSystems.getDefault()) && !root.equals(entry)) {
            inner.addAll(manifestClassPath(entry, root));
        }
        for (int i = inner.size() - 1; i >= 0; i--) {
            if (Files.exists(inner.get(i))) {
                unopened.addFirst(inner.get(i));
            }
        }
    }

    private Path archive(Path jar) {
        try {
            archives.addFirst(FileSystems.newFileSystem(jar, Map.of("releaseVersion", release)));
            return archives.getFirst().getPath("/");
        } catch (IOException | ProviderNotFoundException e) {
            throw new ClassPathException(
                    jar + " is not a readable jar. Give --cp jars, or the directories that packages start in.", e);
        }
    }

    private static List<Path> manifestClassPath(Path jar, Path root) throws IOException {
        Path manifest = root.resolve(JarFile.MANIFEST_NAME);
        if (!Files.isRegularFile(manifest)) {
            return List.of();
        }
        List<Path> entries = new ArrayList<>();
        try (InputStream in = Files.newInputStream(manifest)) {
            String urls = new Manifest(in).getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            for (String url : urls == null || urls.isBlank()
                    ? new String[0]
                    : urls.strip().split(" +", -1)) {
                try {
                    URI resolved = jar.toUri().resolve(url);
                    if ("file".equals(resolved.getScheme())) {
                        entries.add(Path.of(resolved));
                    }
                } catch (IllegalArgumentException malformed) {
                    // The JVM passes over such an entry too.
                }
            }
        }
        return entries;
    }

    private static List<Path> jarsIn(Path directory) throws IOException {
        if (!Files.isDirectory(directory)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(directory)) {
            return files.filter(file -> file.toString().toLowerCase(Locale.ROOT).endsWith(".jar"))
                    .sorted()
                    .toList();
        }
    }

    @Override
    public void close() throws IOException {
        for (FileSystem archive : archives) {
            archive.close();
        }
    }
}
