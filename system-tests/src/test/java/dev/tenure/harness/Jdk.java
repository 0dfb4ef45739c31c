package dev.tenure.harness;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A JDK to test on: the one that runs the tests, and those whose homes {@code TENURE_TEST_JDKS} lists. */
public record Jdk(Path home, int feature) {
    private static final List<Jdk> ALL = find();

    public static Jdk current() {
        return new Jdk(
                Path.of(System.getProperty("java.home")), Runtime.version().feature());
    }

    /** One JDK for each feature release at hand, the oldest first. */
    public static List<Jdk> all() {
        return ALL;
    }

    private static List<Jdk> find() {
        Map<Integer, Jdk> byFeature = new TreeMap<>();
        for (String home : System.getenv().getOrDefault("TENURE_TEST_JDKS", "").split(File.pathSeparator, -1)) {
            if (!home.isEmpty()) {
                Jdk jdk = at(Path.of(home));
                byFeature.put(jdk.feature(), jdk);
            }
        }
        byFeature.put(current().feature(), current());
        return List.copyOf(byFeature.values());
    }

    /** Those on which the agent records. */
    public static List<Jdk> recordable() {
        return all().stream().filter(jdk -> jdk.feature() >= 17).toList();
    }

    private static Jdk at(Path home) {
        String banner =
                Fork.run(home, home.resolve("bin/java"), "-version").succeeded().err();
        return new Jdk(home, Integer.parseInt(banner.replaceFirst("(?s).*?version \"(?:1\\.)?(\\d+).*", "$1")));
    }

    public String tool(String name) {
        return home.resolve("bin").resolve(name).toString();
    }

    public String java() {
        return tool("java");
    }

    @Override
    public String toString() {
        return "JDK " + feature;
    }
}
