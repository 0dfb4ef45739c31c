/** The layout of objects, measured in a JVM. */
@NullMarked
package dev.tenure.inspector.layout;

import org.jspecify.annotations.NullMarked;
