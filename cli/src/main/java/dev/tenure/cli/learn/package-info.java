/** The commands that hold the textbook model against real JVMs. */
@NullMarked
package dev.tenure.cli.learn;

import org.jspecify.annotations.NullMarked;
