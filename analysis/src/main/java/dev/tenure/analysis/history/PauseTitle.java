package dev.tenure.analysis.history;

import dev.tenure.analysis.history.GcEvent.Kind;
import java.util.Set;

/**
 * The words after "Pause" in a unified log or a JFR event, such as {@code Young (Mixed) (G1 Evacuation Pause) (Evacuation Failure)}.
 *
 * @param collector the one that alone uses these words, if any does
 */
public record PauseTitle(Kind kind, String name, String cause, boolean evacuationFailed, GarbageCollector collector) {
    private static final Set<String> G1_YOUNG_KINDS =
            Set.of("Normal", "Concurrent Start", "Concurrent End", "Prepare Mixed", "Mixed");

    public static PauseTitle of(String title) {
        int open = title.indexOf(" (");
        String head = open < 0 ? title : title.substring(0, open);
        String detail = "";
        String cause = "";
        boolean failed = false;
        while (open >= 0) {
            String group = Parentheses.within(title, open + 1);
            if (G1_YOUNG_KINDS.contains(group)) {
                detail = group;
            } else if (group.startsWith("Evacuation Failure")) {
                // A pinned region is left in place by design, however much room there is.
                failed = !group.equals("Evacuation Failure: Pinned");
            } else if (cause.isEmpty()) {
                cause = group;
            }
            open = title.indexOf(" (", open + 1 + group.length());
        }
        Kind kind = switch (head) {
            case "Young" -> detail.equals("Mixed") ? Kind.MIXED : Kind.YOUNG;
            case "Mixed" -> Kind.MIXED;
            case "Full" -> Kind.FULL;
            // With a cause it is G1's young collection, as JDK 9 and 10 named it; without, it is CMS's.
            case "Initial Mark" -> cause.isEmpty() ? Kind.PHASE : Kind.YOUNG;
            case "Remark", "Final Mark" -> Kind.REMARK;
            default -> Kind.PHASE;
        };
        GarbageCollector collector = switch (head) {
            case "Mark Start", "Relocate Start" -> GarbageCollector.ZGC;
            case "Init Mark", "Final Mark" -> GarbageCollector.SHENANDOAH;
            case "Initial Mark" -> cause.isEmpty() ? GarbageCollector.CMS : GarbageCollector.G1;
            default ->
                !detail.isEmpty() || cause.startsWith("G1 ")
                        ? GarbageCollector.G1
                        : cause.equals("Ergonomics") ? GarbageCollector.PARALLEL : GarbageCollector.UNKNOWN;
        };
        String name = detail.isEmpty() || detail.equals("Normal") ? head : head + " (" + detail + ")";
        // What follows the name of a concurrent collector's pause is no cause: "(unload classes)".
        return new PauseTitle(kind, name, kind.isCollection() ? cause : "", failed, collector);
    }
}
