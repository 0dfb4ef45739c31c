/** Finds JVMs without disturbing them, and attaches to one only when that is known to be safe. */
@NullMarked
package dev.tenure.inspector.attach;

import org.jspecify.annotations.NullMarked;
