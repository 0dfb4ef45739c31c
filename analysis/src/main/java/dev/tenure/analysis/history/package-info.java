/** Collections in one form, whether they come from a log, a recording or a live JVM. */
@NullMarked
package dev.tenure.analysis.history;

import org.jspecify.annotations.NullMarked;
