package dev.tenure.analysis.jfr;

import dev.tenure.analysis.AnalysisException;
import dev.tenure.analysis.history.GarbageCollector;
import dev.tenure.analysis.summary.GcSummary;
import dev.tenure.simulator.flags.Flags;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.jfr.consumer.EventStream;
import jdk.jfr.consumer.RecordedEvent;
import org.jspecify.annotations.Nullable;

/** What a JFR file tells of its JVM. A number that it does not give is -1. */
final class JfrJvm {
    private static final Pattern VERSION = Pattern.compile("JRE \\(((?:1\\.)?(\\d{1,3})[\\d._]*)");

    /** Another writer, such as async-profiler, works out the JVM's start for itself. */
    private static final long SAME_START_MILLIS = 100;

    GarbageCollector collector = GarbageCollector.UNKNOWN;

    @Nullable
    String version;

    int jdk = -1;
    long maxHeapBytes = -1;
    int maxThreshold = -1;
    long maxYoungBytes = -1;
    long survivorRatio = -1;
    long regionBytes = -1;

    private long initialHeapBytes = -1;
    private long physicalBytes = -1;
    private long containerBytes = -1;
    private long startEpochMillis = -1;
    private List<String> flags = List.of();

    void subscribe(EventStream events) {
        events.onEvent("jdk.JVMInformation", this::identify);
        events.onEvent("jdk.GCConfiguration", event -> {
            uses(event.getString("youngCollector"));
            uses(event.getString("oldCollector"));
        });
        events.onEvent("jdk.GCHeapConfiguration", event -> {
            maxHeapBytes = event.getLong("maxSize");
            initialHeapBytes = event.getLong("initialSize");
        });
        events.onEvent("jdk.GCSurvivorConfiguration", event -> maxThreshold = event.getInt("maxTenuringThreshold"));
        events.onEvent("jdk.YoungGenerationConfiguration", event -> maxYoungBytes = event.getLong("maxSize"));
        events.onEvent("jdk.PhysicalMemory", event -> physicalBytes = event.getLong("totalSize"));
        events.onEvent("jdk.ContainerConfiguration", event -> containerBytes = event.getLong("memoryLimit"));
        events.onEvent("jdk.UnsignedLongFlag", this::flag);
    }

    private void identify(RecordedEvent event) {
        long started = event.getLong("jvmStartTime");
        if (startEpochMillis >= 0 && Math.abs(started - startEpochMillis) > SAME_START_MILLIS) {
            throw severalJvms();
        }
        startEpochMillis = started;
        Matcher named = VERSION.matcher(Objects.requireNonNullElse(event.getString("jvmVersion"), ""));
        if (named.find()) {
            version = named.group(1);
            jdk = Integer.parseInt(named.group(2));
        }
        String arguments = Objects.requireNonNullElse(event.getString("jvmArguments"), "");
        flags = Flags.readable(List.of(arguments.split(" ", -1))).words();
    }

    static AnalysisException severalJvms() {
        return new AnalysisException("these JFR recordings are of several JVMs. Give those of one JVM at a time.");
    }

    private void flag(RecordedEvent event) {
        switch (String.valueOf(event.getString("name"))) {
            case "SurvivorRatio" -> survivorRatio = event.getLong("value");
            case "G1HeapRegionSize" -> regionBytes = event.getLong("value");
            default -> {}
        }
    }

    /** Takes JFR's name for a collector of one generation. SerialOld tells nothing, as CMS and G1 once fell back on it. */
    void uses(@Nullable String name) {
        collector = switch (String.valueOf(name)) {
            case "DefNew" -> collector == GarbageCollector.CMS ? collector : GarbageCollector.SERIAL;
            case "ParallelScavenge" -> GarbageCollector.PARALLEL;
            case "ParNew", "ConcurrentMarkSweep" -> GarbageCollector.CMS;
            case "G1New" -> GarbageCollector.G1;
            case "Z", "ZGC Minor", "ZGC Major" -> GarbageCollector.ZGC;
            case "Shenandoah" -> GarbageCollector.SHENANDOAH;
            default -> collector;
        };
    }

    GcSummary.Jvm summary() {
        return GcSummary.Jvm.of(
                collector,
                version,
                maxHeapBytes,
                initialHeapBytes,
                containerBytes > 0 ? containerBytes : physicalBytes,
                flags);
    }
}
