/** A recording in memory, and what the JVM measured in it. */
@NullMarked
package dev.tenure.analysis.run;

import org.jspecify.annotations.NullMarked;
