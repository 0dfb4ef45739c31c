package dev.tenure.simulator.flags;

/** The collectors that have a model. */
public enum Collector {
    SERIAL("Serial", "UseSerialGC"),
    PARALLEL("Parallel", "UseParallelGC"),
    G1("G1", "UseG1GC"),
    CMS("CMS", "UseConcMarkSweepGC");

    private final String title;
    private final String flagName;

    Collector(String title, String flagName) {
        this.title = title;
        this.flagName = flagName;
    }

    /** The flag that chooses it, such as {@code -XX:+UseG1GC}. */
    public String flag() {
        return "-XX:+" + flagName;
    }

    String flagName() {
        return flagName;
    }

    @Override
    public String toString() {
        return title;
    }
}
