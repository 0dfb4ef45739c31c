/** A live JVM's heap histogram, class loaders and string table. */
@NullMarked
package dev.tenure.inspector.classes;

import org.jspecify.annotations.NullMarked;
