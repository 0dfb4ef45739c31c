package dev.tenure.inspector.attach;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import sun.jvmstat.monitor.Monitor;
import sun.jvmstat.monitor.MonitorException;
import sun.jvmstat.monitor.MonitoredHost;
import sun.jvmstat.monitor.VmIdentifier;
import sun.jvmstat.perfdata.monitor.protocol.file.FileMonitoredVm;

/** The performance counters that a JVM shares through a mapped file. Each read is current, and costs the JVM nothing. */
public final class Counters {
    static final Counters NONE = new Counters(List.of());

    static {
        // jvmstat would wait five seconds for each JVM that is still starting. The misspelling is the JDK's.
        System.setProperty("sun.jvmstat.perdata.syncWaitMs", "0");
    }

    private final Map<String, Monitor> monitors = new HashMap<>();

    private Counters(List<Monitor> all) {
        for (Monitor monitor : all) {
            monitors.put(monitor.getName(), monitor);
        }
    }

    /** By file, as jvmstat's search by pid confuses the JVMs of different containers. */
    static Counters in(Path file) {
        try {
            return Files.isRegularFile(file)
                    ? new Counters(new FileMonitoredVm(new VmIdentifier(file.toUri()), 0).findByPattern(""))
                    : NONE;
        } catch (MonitorException | URISyntaxException | IndexOutOfBoundsException e) {
            return NONE;
        }
    }

    static Counters of(long pid) {
        try {
            VmIdentifier id = new VmIdentifier("//" + pid);
            return new Counters(
                    MonitoredHost.getMonitoredHost(id).getMonitoredVm(id).findByPattern(""));
        } catch (MonitorException | URISyntaxException | IllegalArgumentException e) {
            return NONE;
        }
    }

    /** The processes of this user that share counters. */
    static Collection<Integer> publishers() {
        try {
            return MonitoredHost.getMonitoredHost("localhost").activeVms();
        } catch (MonitorException | URISyntaxException e) {
            throw new AttachFailure("Cannot list JVMs: " + e.getMessage() + ". Name one by its pid.", e);
        }
    }

    /** False under {@code -XX:+PerfDisableSharedMem} and {@code -XX:-UsePerfData}. */
    public boolean shared() {
        return !monitors.isEmpty();
    }

    public @Nullable Long find(String name) {
        Monitor monitor = monitors.get(name);
        return monitor != null && monitor.getValue() instanceof Long value ? value : null;
    }

    /** Zero when there is no such counter. */
    public long number(String name) {
        Long value = find(name);
        return value == null ? 0 : value;
    }

    /** A counter of clock ticks, in milliseconds. */
    public double millis(String name) {
        return number(name) * 1e3 / Math.max(1, number("sun.os.hrt.frequency"));
    }

    /** Empty when there is no such counter. */
    public String text(String name) {
        Monitor monitor = monitors.get(name);
        return monitor == null ? "" : monitor.getValue().toString();
    }

    public SortedMap<String, Object> all() {
        SortedMap<String, Object> values = new TreeMap<>();
        monitors.forEach((name, monitor) -> values.put(name, monitor.getValue()));
        return values;
    }
}
