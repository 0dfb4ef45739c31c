/** Reads java command lines, and starts a user's program as it would have started without Tenure. */
@NullMarked
package dev.tenure.inspector.launch;

import org.jspecify.annotations.NullMarked;
