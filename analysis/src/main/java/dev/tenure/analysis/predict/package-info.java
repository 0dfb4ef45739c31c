/** What a recorded program would do under other flags, and the search for the best ones. */
@NullMarked
package dev.tenure.analysis.predict;

import org.jspecify.annotations.NullMarked;
