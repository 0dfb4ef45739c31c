package workloads;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles generated projects in memory with the JDK's compiler. Trees and symbols pile up during
 * a compilation and die together at its end. The checksum covers the names of the classes
 * produced, not their bytes, so that it does not depend on the JDK.
 */
final class JavacWorkload implements Workload {
    private static final int CLASSES_PER_PROJECT = 150;
    private static final int PLAIN_METHODS = 24;
    private static final List<String> OPTIONS = List.of("-proc:none", "-g");

    private static final String CLASS = """
            package generated;

            import java.util.*;
            import java.util.stream.*;

            public class Service%1$d {
                public record Entry%3$d(String name, int weight) {}

                private final Map<String, List<Entry%3$d>> entries = new HashMap<>();
                private Service%2$d next;

                public void add(String name, int weight) {
                    entries.computeIfAbsent(name, key -> new ArrayList<>()).add(new Entry%3$d(name, weight));
                }

                public Map<String, Integer> totals() {
                    return entries.values().stream()
                            .flatMap(List::stream)
                            .filter(entry -> entry.weight() > %3$d)
                            .collect(Collectors.toMap(entry -> entry.name(), entry -> entry.weight(), Integer::sum));
                }

            %4$s}
            """;

    private static final String METHOD = """
                public int score%1$d(List<String> names, int limit) {
                    int total = %2$d;
                    for (String name : names) {
                        if (name.length() > limit && !entries.containsKey(name)) {
                            total += name.indexOf('x') * %2$d + (limit << 2);
                        } else if (next != null) {
                            total ^= next.score%3$d(names, limit - 1);
                        }
                    }
                    return total;
                }
            """;

    private final SplittableRandom random = new SplittableRandom(5);
    private final JavaCompiler compiler =
            Objects.requireNonNull(ToolProvider.getSystemJavaCompiler(), "this workload needs a JDK");
    private final StandardJavaFileManager platform = compiler.getStandardFileManager(null, null, null);
    private final Map<String, ByteArrayOutputStream> classes = new TreeMap<>();

    JavacWorkload() throws IOException {
        platform.setLocation(StandardLocation.CLASS_PATH, List.of());
    }

    @Override
    public int steps() {
        return 4;
    }

    @Override
    public long step(int index) {
        List<JavaFileObject> sources = new ArrayList<>();
        for (int i = 0; i < CLASSES_PER_PROJECT; i++) {
            sources.add(source("Service" + i, generateClass(i)));
        }
        classes.clear();
        if (!compiler.getTask(null, inMemoryOutput(), null, OPTIONS, null, sources)
                .call()) {
            throw new IllegalStateException("the generated sources did not compile");
        }
        return classes.keySet().hashCode();
    }

    private String generateClass(int id) {
        StringBuilder methods = new StringBuilder();
        for (int i = 0; i < PLAIN_METHODS; i++) {
            methods.append(METHOD.formatted(i, random.nextInt(1000), random.nextInt(PLAIN_METHODS)));
        }
        return CLASS.formatted(id, random.nextInt(CLASSES_PER_PROJECT), random.nextInt(1000), methods);
    }

    private static JavaFileObject source(String name, String text) {
        return new SimpleJavaFileObject(URI.create("memory:///" + name + ".java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return text;
            }
        };
    }

    private JavaFileManager inMemoryOutput() {
        return new ForwardingJavaFileManager<>(platform) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("memory:///" + name + kind.extension), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return classes.computeIfAbsent(name, key -> new ByteArrayOutputStream());
                    }
                };
            }
        };
    }

    @Override
    public void close() throws IOException {
        platform.close();
    }
}
