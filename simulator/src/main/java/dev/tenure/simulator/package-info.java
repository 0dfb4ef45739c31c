/** What a simulation takes and gives: the costs of pauses, the collectors' rules, collections and totals. */
@NullMarked
package dev.tenure.simulator;

import org.jspecify.annotations.NullMarked;
