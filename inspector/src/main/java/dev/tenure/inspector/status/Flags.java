package dev.tenure.inspector.status;

import dev.tenure.inspector.attach.Connection;
import dev.tenure.inspector.attach.Launch;
import dev.tenure.inspector.status.Flag.Origin;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** All flags of a running JVM. */
public final class Flags {
    static final Flags NONE = new Flags(Map.of());

    private static final Map<String, List<String>> SHORT_FORMS = Map.of(
            "-Xmx", List.of("MaxHeapSize"),
            "-Xms", List.of("InitialHeapSize", "MinHeapSize"),
            "-Xmn", List.of("NewSize", "MaxNewSize"),
            "-Xss", List.of("ThreadStackSize"));

    /** Worth seeing whatever their origin. */
    private static final Set<String> CENTRAL = Set.of(
            "InitialHeapSize",
            "MaxHeapSize",
            "NewSize",
            "MaxNewSize",
            "NewRatio",
            "SurvivorRatio",
            "TargetSurvivorRatio",
            "MaxTenuringThreshold",
            "MetaspaceSize",
            "MaxMetaspaceSize",
            "MaxDirectMemorySize",
            "ReservedCodeCacheSize",
            "ThreadStackSize",
            "UseCompressedOops");

    /** Worth seeing when the JVM chose them. */
    private static final Pattern TELLING = Pattern.compile("Use\\w+GC|G1HeapRegionSize|(Parallel|Conc)GCThreads");

    /** Worth seeing when the user set them. */
    private static final Pattern ABOUT_MEMORY = Pattern.compile("GC|Heap|^G1|^Z[A-Z]|^Shenandoah|CMS|RAM|TLAB|PLAB|"
            + "New(Size|Ratio)|OldSize|Survivor|[Tt]enur|Metaspace|ClassSpace|ClassUnloading|CodeCache|Memory(Size|Tracking)|"
            + "StackSize|Compressed|Compact|ObjectAlignment|(Large|Huge)Page|PreTouch|Adaptive|StringDedup|StringTable|"
            + "SoftRef|Container|NUMA|^(Exit|Crash)OnOutOfMemoryError");

    private final Map<String, Flag> byName;

    private Flags(Map<String, Flag> byName) {
        this.byName = byName;
    }

    public static Flags of(Connection connection) {
        return parse(connection.run("VM.flags -all"), connection.jvm().launch());
    }

    /** Reads lines such as {@code size_t MaxHeapSize = 134217728 {product} {command line}}. */
    static Flags parse(String report, Launch launch) {
        Map<String, Origin> given = given(launch);
        Map<String, Flag> flags = new LinkedHashMap<>();
        for (String line : report.split("\n", -1)) {
            int equals = line.indexOf("= ");
            int lastBrace = line.lastIndexOf('{');
            if (equals < 1 || lastBrace < equals) {
                continue;
            }
            String declaration = line.substring(0, equals - 1).strip();
            String name = declaration.substring(declaration.lastIndexOf(' ') + 1);
            String value = line.substring(equals + 1, line.indexOf('{', equals)).strip();
            Origin origin = origin(line.substring(lastBrace), line.charAt(equals - 1) == ':');
            // The JVM calls -Xmx in a variable "command line", and a value that it rounded "ergonomic".
            boolean vague = origin == Origin.COMMAND_LINE || origin == Origin.ERGONOMIC;
            flags.put(name, new Flag(name, value, vague ? given.getOrDefault(name, origin) : origin));
        }
        return new Flags(flags);
    }

    /** JDK 8 names no origin, and only marks a value that is not the default. */
    private static Origin origin(String label, boolean marked) {
        return switch (label.strip()) {
            case "{command line}", "{command line, ergonomic}" -> Origin.COMMAND_LINE;
            case "{environment}" -> Origin.ENVIRONMENT;
            case "{config file}", "{jimage}" -> Origin.CONFIG_FILE;
            case "{management}", "{attach}" -> Origin.RUN_TIME;
            case "{ergonomic}", "{internal}" -> Origin.ERGONOMIC;
            default -> marked ? Origin.ERGONOMIC : Origin.DEFAULT;
        };
    }

    private static Map<String, Origin> given(Launch launch) {
        Map<String, Origin> origins = new HashMap<>();
        for (Launch.Option option : launch.options()) {
            String text = option.text();
            List<String> names = text.startsWith("-XX:")
                    ? List.of(text.replaceFirst("(?s)-XX:[+-]?(\\w*).*", "$1"))
                    : SHORT_FORMS.getOrDefault(text.substring(0, Math.min(4, text.length())), List.of());
            for (String name : names) {
                origins.put(name, option.fromEnvironment() ? Origin.ENVIRONMENT : Origin.COMMAND_LINE);
            }
        }
        return origins;
    }

    public Collection<Flag> all() {
        return byName.values();
    }

    public Optional<Flag> find(String name) {
        return Optional.ofNullable(byName.get(name));
    }

    public boolean enabled(String name) {
        return find(name).filter(flag -> flag.value().equals("true")).isPresent();
    }

    /** A numeric flag's value; null when it is absent, or so large as to mean "no limit". */
    public @Nullable Long limit(String name) {
        return find(name)
                .filter(flag -> flag.value().matches("\\d{1,18}"))
                .map(flag -> Long.valueOf(flag.value()))
                .orElse(null);
    }

    /** The flags that shape memory: the central ones, and any other that was set. */
    public List<Flag> aboutMemory() {
        return all().stream()
                .filter(flag -> CENTRAL.contains(flag.name())
                        || (flag.origin() != Origin.DEFAULT
                                && (flag.origin().byUser() ? ABOUT_MEMORY : TELLING)
                                        .matcher(flag.name())
                                        .find()))
                .toList();
    }
}
