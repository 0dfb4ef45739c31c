/** What the sampled objects are made of, and what they would weigh under other flags. */
@NullMarked
package dev.tenure.analysis.layout;

import org.jspecify.annotations.NullMarked;
