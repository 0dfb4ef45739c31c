package dev.tenure.cli.understand;

import dev.tenure.analysis.Units;
import dev.tenure.analysis.run.SiteIndex;
import dev.tenure.analysis.site.Estimate;
import dev.tenure.analysis.site.Lifetime;
import dev.tenure.recording.event.Frame;
import dev.tenure.simulator.PromotionRule;
import org.jspecify.annotations.Nullable;

/** The phrases in which the commands speak of sites, lifetimes and rules. */
public final class Words {
    private Words() {}

    /** As {@code Class.method:line}, without the package. */
    public static String brief(Frame frame) {
        return frame.toString().substring(frame.className().lastIndexOf('.') + 1);
    }

    public static String briefType(String type) {
        return type.substring(type.lastIndexOf('.') + 1);
    }

    /** What a site allocates, and where in the JDK if not in the caller itself. */
    public static String what(SiteIndex.Key site) {
        return briefType(site.type()) + (site.frame().equals(site.caller()) ? "" : " in " + brief(site.frame()));
    }

    /** For a table: "300 ms", "> 2 s" or "< 1 ms". */
    public static String time(@Nullable Lifetime lifetime) {
        return lifetime == null ? "?" : sign(lifetime) + millis(lifetime);
    }

    /** For a table: how many collections it survives. */
    public static String collections(@Nullable Lifetime lifetime) {
        if (lifetime == null) {
            return "?";
        }
        return lifetime.collections() + (lifetime.bound() == Lifetime.Bound.AT_LEAST ? "+" : "");
    }

    /** For a sentence: "about 300 ms". */
    public static String duration(Lifetime lifetime) {
        return switch (lifetime.bound()) {
                    case ABOUT -> "about ";
                    case AT_LEAST -> "at least ";
                    case AT_MOST -> "at most ";
                }
                + millis(lifetime);
    }

    /** The 95% range, relative to the estimate. */
    public static String margin(Estimate estimate) {
        return estimate.bytes() == 0 ? "" : Math.round(100.0 * estimate.margin() / estimate.bytes()) + "%";
    }

    /** How objects get to old, to follow "and". */
    public static String how(PromotionRule rule, int age) {
        String when = age == 0
                ? "at their first collection"
                : age == 1 ? "after one collection" : "after " + age + " collections";
        return switch (rule) {
            case SURVIVOR_OVERFLOW -> "are promoted " + when + " because survivor space overflows";
            case DYNAMIC_THRESHOLD ->
                "are promoted " + when + " because the collector has lowered the tenuring threshold";
            case AGE_THRESHOLD -> "are promoted " + when + " because they reach MaxTenuringThreshold";
            case TOO_LARGE -> "are allocated straight in old because they are too large for eden";
            case HUMONGOUS -> "are allocated straight in old because they are over half a G1 region (humongous)";
            case FULL_COMPACTION -> "are moved to old by full collections, which spare nothing young";
        };
    }

    private static String sign(Lifetime lifetime) {
        return switch (lifetime.bound()) {
            case ABOUT -> "";
            case AT_LEAST -> "> ";
            case AT_MOST -> "< ";
        };
    }

    private static String millis(Lifetime lifetime) {
        return Units.millis(Math.max(0.1, lifetime.millis()));
    }
}
