package dev.tenure.recording.event;

/** Where the samples came from. A recording of version 1 has no such event, and its samples came from the probes. */
public record Sampling(Source source) implements Event {
    /** The order is part of the format. */
    public enum Source {
        /** The JVM's own sampler, which sees every allocation that happens. */
        JVM,
        /** Probes in the bytecode, which also see the allocations that the JIT compiler removed. */
        PROBES,
        /** The samples of a JFR file, which have weights and no sizes. No recording file has these. */
        JFR
    }
}
