/** What an experiment works with: forked JVMs, their output, and Tenure's own instruments. */
@NullMarked
package dev.tenure.lab.bench;

import org.jspecify.annotations.NullMarked;
