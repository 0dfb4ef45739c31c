/** What became of the bytes, by allocation site. */
@NullMarked
package dev.tenure.analysis.site;

import org.jspecify.annotations.NullMarked;
