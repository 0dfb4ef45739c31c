/** Renders a history of collections, whichever source it comes from. */
@NullMarked
package dev.tenure.cli.history;

import org.jspecify.annotations.NullMarked;
