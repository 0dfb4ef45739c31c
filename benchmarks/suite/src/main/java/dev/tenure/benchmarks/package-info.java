/** Measures Tenure's accuracy and cost on the workloads. */
@NullMarked
package dev.tenure.benchmarks;

import org.jspecify.annotations.NullMarked;
