/** The calls of watched methods. */
@NullMarked
package dev.tenure.cli.calls;

import org.jspecify.annotations.NullMarked;
