/** A live JVM's threads: CPU, stacks, locks and deadlocks. */
@NullMarked
package dev.tenure.inspector.threads;

import org.jspecify.annotations.NullMarked;
