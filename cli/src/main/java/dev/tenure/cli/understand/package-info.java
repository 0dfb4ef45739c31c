/** Commands that explain a recording. */
@NullMarked
package dev.tenure.cli.understand;

import org.jspecify.annotations.NullMarked;
