package dev.tenure.analysis.history;

import java.util.List;
import java.util.Locale;

/** The kinds of work in a pause, with the words by which HotSpot's logs and JFR's events begin their names. */
public enum Phase {
    ROOTS("Ext Root Scanning", "Code Root Scan", "ExtRootScan", "CodeRoots"),
    REMEMBERED_SETS(
            "Merge Heap Roots",
            "Scan Heap Roots",
            "Update RS",
            "Scan RS",
            "MergeRS",
            "MergeLB",
            "ScanHR",
            "UpdateRS",
            "ScanRS"),
    COPYING("Object Copy", "ObjCopy"),
    /** The three above together, where the source does not tell them apart. */
    EVACUATION("Evacuate Collection Set", "Scavenge", "Evacuation"),
    REFERENCES("Reference Processing", "Weak Processing", "Ref Proc", "Ref Enq", "GC ref-proc"),
    MARKING("Phase 1", "Marking Phase", "Finalize Marking", "Finish Mark", "Degen STW Mark"),
    COMPACTION(
            "Phase 2",
            "Phase 3",
            "Phase 4",
            "Summary Phase",
            "Forward",
            "Adjust Roots",
            "Adjust Pointers",
            "Compaction Phase"),
    CLASS_UNLOADING("Class Unloading", "Unloading");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    final List<String> names;

    Phase(String... names) {
        this.names = List.of(names);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
