/** Sets a JVM beside the textbook and beside the simulator's rules, and finds what is going wrong in it. */
@NullMarked
package dev.tenure.check;

import org.jspecify.annotations.NullMarked;
