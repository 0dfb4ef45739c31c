/** The comparison of two recordings. */
@NullMarked
package dev.tenure.cli.diff;

import org.jspecify.annotations.NullMarked;
