/** The collector models. Use them through {@link dev.tenure.simulator.model.Simulator}. */
@NullMarked
package dev.tenure.simulator.model;

import org.jspecify.annotations.NullMarked;
