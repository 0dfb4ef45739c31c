/** Results as text for a terminal. */
@NullMarked
package dev.tenure.cli.text;

import org.jspecify.annotations.NullMarked;
