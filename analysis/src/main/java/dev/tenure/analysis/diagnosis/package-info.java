/** Finds what is going wrong in a history of collections, and ranks it by harm. */
@NullMarked
package dev.tenure.analysis.diagnosis;

import org.jspecify.annotations.NullMarked;
