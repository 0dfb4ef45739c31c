/** What a history of collections adds up to, whatever its source. */
@NullMarked
package dev.tenure.analysis.summary;

import org.jspecify.annotations.NullMarked;
