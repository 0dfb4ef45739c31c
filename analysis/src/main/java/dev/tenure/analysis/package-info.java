/** The analyses. They read recordings and logs, and return immutable results; they never print. */
@NullMarked
package dev.tenure.analysis;

import org.jspecify.annotations.NullMarked;
