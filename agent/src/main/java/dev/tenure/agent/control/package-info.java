/** Serves the command over a Unix socket: recordings on demand, and what only the inside of a JVM shows. */
@NullMarked
package dev.tenure.agent.control;

import org.jspecify.annotations.NullMarked;
