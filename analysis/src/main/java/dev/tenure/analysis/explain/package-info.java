/** What filled the old generation, in all and in one collection. */
@NullMarked
package dev.tenure.analysis.explain;

import org.jspecify.annotations.NullMarked;
