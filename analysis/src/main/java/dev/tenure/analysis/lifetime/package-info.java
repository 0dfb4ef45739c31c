/** From what was seen of each sample to when it died. {@code docs/estimates.md} gives the method. */
@NullMarked
package dev.tenure.analysis.lifetime;

import org.jspecify.annotations.NullMarked;
