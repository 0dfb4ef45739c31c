/** Commands that predict from a recording. */
@NullMarked
package dev.tenure.cli.predict;

import org.jspecify.annotations.NullMarked;
