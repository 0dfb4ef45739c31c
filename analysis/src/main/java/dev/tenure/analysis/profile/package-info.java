/** Bytes by whole stack, as profilers show them. */
@NullMarked
package dev.tenure.analysis.profile;

import org.jspecify.annotations.NullMarked;
