package dev.tenure.lab;

import dev.tenure.inspector.classpath.JavaHome;
import dev.tenure.lab.catalogue.Experiment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What came of one experiment on one JDK.
 *
 * @param judged the trial that gives the verdict; null if it failed
 * @param sides trials on either side of the claim's condition
 * @param errors why trials failed, each a line with the cause and the remedy
 */
public record Result(
        Experiment experiment, JavaHome java, @Nullable Trial judged, List<Trial> sides, List<String> errors) {}
