package dev.tenure.lab.bench;

import java.nio.file.Path;

/** The jars that experiments need. */
public record Kit(Path demoApps, Path agent, Path meter) {}
