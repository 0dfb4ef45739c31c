package dev.tenure.analysis.jfr;

import dev.tenure.recording.event.Frame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedObject;
import jdk.jfr.consumer.RecordedStackTrace;
import org.jspecify.annotations.Nullable;

/** Gives JFR's frames and types the names that a recording has for them. */
final class JfrStacks {
    private static final Map<Integer, Frame> HIDDEN = Map.of();
    private static final int MOST_CONSTANTS = 100_000;

    // The JDK's reader gives one object for each constant of a chunk, and finds each of its fields by a search for its
    // name.
    private final IdentityHashMap<RecordedMethod, Map<Integer, Frame>> methods = new IdentityHashMap<>();
    private final IdentityHashMap<@Nullable RecordedClass, String> types = new IdentityHashMap<>();

    /** Lets go of the constants so far if there are many, as each chunk brings its own. */
    void trim() {
        if (methods.size() + types.size() > MOST_CONSTANTS) {
            methods.clear();
            types.clear();
        }
    }

    /** From the allocating frame outward, and without the frames that a stack trace would hide. Within a chunk, equal frames are one object. */
    @SuppressWarnings("ReferenceEquality")
    List<Frame> frames(@Nullable RecordedStackTrace stack) {
        List<Frame> frames = new ArrayList<>();
        for (RecordedFrame frame : stack == null ? List.<RecordedFrame>of() : stack.getFrames()) {
            RecordedMethod method = frame.getMethod();
            Map<Integer, Frame> byLine = method == null ? HIDDEN : methods.computeIfAbsent(method, JfrStacks::lines);
            if (method != null && byLine != HIDDEN) {
                frames.add(byLine.computeIfAbsent(frame.getLineNumber(), line -> name(method, line)));
            }
        }
        return frames;
    }

    private static Map<Integer, Frame> lines(RecordedMethod method) {
        return method.getType() == null || method.isHidden() ? HIDDEN : new HashMap<>();
    }

    private Frame name(RecordedMethod method, int line) {
        RecordedClass owner = method.getType();
        return new Frame(module(owner), typeName(owner), String.valueOf(method.getName()), line);
    }

    String typeName(@Nullable RecordedClass type) {
        return types.computeIfAbsent(type, JfrStacks::spell);
    }

    private static String spell(@Nullable RecordedClass type) {
        // JFR ends a hidden class's name with its address and a hash, where the JVM has only the address.
        String name = type == null || type.getString("name") == null ? "unknown" : type.getName();
        int address = Math.max(name.indexOf("+0x"), name.indexOf(".0x"));
        return address < 0 ? name : name.substring(0, address) + "/0x0" + (name.endsWith(";") ? ";" : "");
    }

    /** JDK 8 has no modules, so there the package tells the class library. */
    private String module(RecordedClass type) {
        RecordedObject inPackage = type.hasField("package") ? type.getValue("package") : null;
        RecordedObject module = inPackage != null && inPackage.hasField("module") ? inPackage.getValue("module") : null;
        String name = typeName(type);
        return module != null
                ? Objects.requireNonNullElse(module.getString("name"), "")
                : name.startsWith("java.") || name.startsWith("sun.") ? "java.base" : "";
    }
}
