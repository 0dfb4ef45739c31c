/** Measures objects and stack frames from inside a JVM. It runs on JDK 8 or later, with no dependency. */
@NullMarked
package dev.tenure.meter;

import org.jspecify.annotations.NullMarked;
