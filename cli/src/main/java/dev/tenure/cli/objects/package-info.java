/** The commands about classes, objects and frames. */
@NullMarked
package dev.tenure.cli.objects;

import org.jspecify.annotations.NullMarked;
