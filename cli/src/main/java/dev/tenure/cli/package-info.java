/** The entry point, and what all commands share. */
@NullMarked
package dev.tenure.cli;

import org.jspecify.annotations.NullMarked;
