/** The file format: its reader and writer. {@code docs/recording-format.md} specifies it. */
@NullMarked
package dev.tenure.recording;

import org.jspecify.annotations.NullMarked;
