package dev.tenure.analysis.jfr;

import dev.tenure.recording.event.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import jdk.jfr.consumer.RecordedClass;
import jdk.jfr.consumer.RecordedFrame;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordedObject;
import jdk.jfr.consumer.RecordedStackTrace;
import org.jspecify.annotations.Nullable;

/** Gives JFR's frames and types the names that a recording has for them. */
final class JfrStacks {
    private JfrStacks() {}

    /** From the allocating frame outward, and without the frames that a stack trace would hide. */
    static List<Frame> frames(@Nullable RecordedStackTrace stack) {
        List<Frame> frames = new ArrayList<>();
        for (RecordedFrame frame : stack == null ? List.<RecordedFrame>of() : stack.getFrames()) {
            RecordedMethod method = frame.getMethod();
            if (method != null && method.getType() != null && !method.isHidden()) {
                RecordedClass owner = method.getType();
                frames.add(new Frame(
                        module(owner), typeName(owner), String.valueOf(method.getName()), frame.getLineNumber()));
            }
        }
        return frames;
    }

    static String typeName(@Nullable RecordedClass type) {
        // JFR ends a hidden class's name with its address and a hash, where the JVM has only the address.
        String name = type == null || type.getString("name") == null ? "unknown" : type.getName();
        int address = Math.max(name.indexOf("+0x"), name.indexOf(".0x"));
        return address < 0 ? name : name.substring(0, address) + "/0x0" + (name.endsWith(";") ? ";" : "");
    }

    /** JDK 8 has no modules, so there the package tells the class library. */
    private static String module(RecordedClass type) {
        RecordedObject inPackage = type.hasField("package") ? type.getValue("package") : null;
        RecordedObject module = inPackage != null && inPackage.hasField("module") ? inPackage.getValue("module") : null;
        String name = typeName(type);
        return module != null
                ? Objects.requireNonNullElse(module.getString("name"), "")
                : name.startsWith("java.") || name.startsWith("sun.") ? "java.base" : "";
    }
}
