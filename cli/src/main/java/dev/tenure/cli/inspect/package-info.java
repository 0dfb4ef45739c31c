/** Commands that look at a live JVM. */
@NullMarked
package dev.tenure.cli.inspect;

import org.jspecify.annotations.NullMarked;
