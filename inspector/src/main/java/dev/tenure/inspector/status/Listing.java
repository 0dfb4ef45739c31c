package dev.tenure.inspector.status;

import dev.tenure.inspector.attach.Jvm;
import dev.tenure.inspector.attach.Jvms;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Every JVM on the machine, as seen without attaching to any. */
public record Listing(List<Entry> jvms) {
    /** The program's arguments are null unless asked for, as they may hold secrets. */
    public record Entry(
            long pid,
            @Nullable String user,
            @Nullable String mainClass,
            @Nullable String javaVersion,
            @Nullable Collector collector,
            @Nullable Long heapUsedBytes,
            @Nullable Long heapMaxBytes,
            long uptimeMillis,
            @Nullable List<String> arguments) {}

    public static Listing take(boolean withArguments) {
        return new Listing(
                Jvms.all().stream().map(jvm -> entry(jvm, withArguments)).toList());
    }

    private static Entry entry(Jvm jvm, boolean withArguments) {
        Status status = StatusReader.fromOutside(jvm).sample();
        return new Entry(
                jvm.pid(),
                jvm.process().info().user().orElse(null),
                status.mainClass(),
                status.javaVersion(),
                status.collector(),
                status.heap().usedBytes(),
                status.heap().maxBytes(),
                status.uptimeMillis(),
                withArguments ? jvm.launch().arguments() : null);
    }
}
