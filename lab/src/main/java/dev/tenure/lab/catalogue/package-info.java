/** The textbook's claims, each with its experiment and the rule that explains the outcome. */
@NullMarked
package dev.tenure.lab.catalogue;

import org.jspecify.annotations.NullMarked;
