/** A short-lived JVM, started to measure something under the user's flags. */
@NullMarked
package dev.tenure.inspector.scratch;

import org.jspecify.annotations.NullMarked;
