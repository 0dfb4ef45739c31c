/** Run by the build, to write the files of the archive that derive from the commands' own help. */
@NullMarked
package dev.tenure.distribution;

import org.jspecify.annotations.NullMarked;
