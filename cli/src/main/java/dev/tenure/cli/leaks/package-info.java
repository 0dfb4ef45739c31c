/** The leak verdict. */
@NullMarked
package dev.tenure.cli.leaks;

import org.jspecify.annotations.NullMarked;
