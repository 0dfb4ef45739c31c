/** A live JVM's memory, collections and flags. */
@NullMarked
package dev.tenure.inspector.status;

import org.jspecify.annotations.NullMarked;
