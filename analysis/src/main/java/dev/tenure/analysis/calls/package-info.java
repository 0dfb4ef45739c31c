/** The calls of watched methods, and what was allocated under them. */
@NullMarked
package dev.tenure.analysis.calls;

import org.jspecify.annotations.NullMarked;
