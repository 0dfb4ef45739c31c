/** Collections in one form, whether they come from a recording, a GC log, a JFR file or a live JVM. */
@NullMarked
package dev.tenure.analysis.history;

import org.jspecify.annotations.NullMarked;
