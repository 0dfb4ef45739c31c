/** A GC log's findings as words and JSON, for the commands that take a log in place of a recording. */
@NullMarked
package dev.tenure.cli.log;

import org.jspecify.annotations.NullMarked;
