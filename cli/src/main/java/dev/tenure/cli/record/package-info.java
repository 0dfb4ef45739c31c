/** Commands that make a recording. */
@NullMarked
package dev.tenure.cli.record;

import org.jspecify.annotations.NullMarked;
