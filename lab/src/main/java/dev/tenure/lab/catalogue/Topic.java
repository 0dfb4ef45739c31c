package dev.tenure.lab.catalogue;

import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** The chapters of the textbook, in order. */
public enum Topic {
    STACK("Stack and frames", StackClaims::all),
    ESCAPE("Escape analysis", EscapeClaims::all),
    SIZING("Heap sizing", SizingClaims::all),
    PROMOTION("Allocation and promotion", PromotionClaims::all),
    TRIGGERS("Full collections", TriggerClaims::all),
    EXHAUSTION("Out of memory and native memory", ExhaustionClaims::all),
    CLASSES("Classes and strings", ClassClaims::all),
    REFERENCES("Reachability and references", ReferenceClaims::all),
    LANGUAGE("Language and diagnosis", LanguageClaims::all),
    COLLECTORS("Collectors", CollectorClaims::all);

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<Experiment> experiments;

    Topic(String title, Supplier<List<Claim>> claims) {
        this.title = title;
        this.experiments = claims.get().stream().map(claim -> claim.in(this)).toList();
    }

    public String title() {
        return title;
    }

    public List<Experiment> experiments() {
        return experiments;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
