/** Recordings and logs in other tools' formats. */
@NullMarked
package dev.tenure.cli.export;

import org.jspecify.annotations.NullMarked;
