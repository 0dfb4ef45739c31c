/** The Prometheus endpoint. Nothing here is loaded without the option {@code metrics}. */
@NullMarked
package dev.tenure.agent.metrics;

import org.jspecify.annotations.NullMarked;
