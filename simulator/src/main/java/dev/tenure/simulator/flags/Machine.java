package dev.tenure.simulator.flags;

/** The memory and processors that a JVM sees: in a container, the container's limits. */
public record Machine(long memoryBytes, int cpus) {}
