package dev.tenure.analysis.run;

import dev.tenure.recording.event.Frame;
import dev.tenure.recording.event.Stack;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** A recording's names, frames and stacks, each at the index that is its id. */
public record Symbols(List<String> names, List<Frame> frames, List<Stack> stacks) {
    private static final Pattern HIDDEN_SUFFIX =
            Pattern.compile("(?<=\\$\\$Lambda)\\$\\d+/0x\\p{XDigit}+|/0x\\p{XDigit}+");

    /** From the allocating frame outward. */
    public List<Frame> stack(int id) {
        return Arrays.stream(stacks.get(id).frames()).mapToObj(frames::get).toList();
    }

    /** A type as source code spells it. A lambda's class loses the address that differs from run to run. */
    public String type(int nameId) {
        return spell(names.get(nameId));
    }

    /** Takes the JVM's name for a type. */
    public static String spell(String name) {
        int dimensions = name.lastIndexOf('[') + 1;
        String element = dimensions == 0 ? name : element(name.substring(dimensions));
        return (element.contains("/") ? HIDDEN_SUFFIX.matcher(element).replaceFirst("") : element)
                + "[]".repeat(dimensions);
    }

    private static String element(String descriptor) {
        return switch (descriptor) {
            case "Z" -> "boolean";
            case "B" -> "byte";
            case "C" -> "char";
            case "S" -> "short";
            case "I" -> "int";
            case "J" -> "long";
            case "F" -> "float";
            case "D" -> "double";
            default -> descriptor.length() < 2 ? descriptor : descriptor.substring(1, descriptor.length() - 1);
        };
    }

    public boolean isPrimitiveArray(int nameId) {
        return names.get(nameId).length() == 2 && names.get(nameId).charAt(0) == '[';
    }

    /** Virtual threads have no name unless they are given one. */
    public String thread(int nameId) {
        return names.get(nameId).isEmpty() ? "(unnamed)" : names.get(nameId);
    }
}
