/**
 * Reads HotSpot's GC logs in one pass: {@link dev.tenure.analysis.gclog.GcLog} feeds lines to the parser of their format,
 * the parsers' entries become events with flows and rules, and {@link dev.tenure.analysis.summary.GcSummary} adds those up.
 */
@NullMarked
package dev.tenure.analysis.gclog;

import org.jspecify.annotations.NullMarked;
