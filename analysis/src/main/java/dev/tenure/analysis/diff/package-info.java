/** What changed between two recordings. */
@NullMarked
package dev.tenure.analysis.diff;

import org.jspecify.annotations.NullMarked;
