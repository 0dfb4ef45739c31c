/** Runs the textbook's experiments on real JVMs. */
@NullMarked
package dev.tenure.lab;

import org.jspecify.annotations.NullMarked;
