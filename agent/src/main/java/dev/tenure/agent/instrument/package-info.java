/** Puts a probe after each allocation in a class file. */
@NullMarked
package dev.tenure.agent.instrument;

import org.jspecify.annotations.NullMarked;
