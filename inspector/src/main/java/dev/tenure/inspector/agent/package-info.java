/** Loads the agent into a live JVM, and talks to it. */
@NullMarked
package dev.tenure.inspector.agent;

import org.jspecify.annotations.NullMarked;
