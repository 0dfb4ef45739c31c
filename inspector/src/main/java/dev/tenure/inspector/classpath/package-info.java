/** Finds class files in a JDK and on a class path, without loading them. */
@NullMarked
package dev.tenure.inspector.classpath;

import org.jspecify.annotations.NullMarked;
