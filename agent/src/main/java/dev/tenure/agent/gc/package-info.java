/** Watches the collectors: what each collection did, and where in the heap an address lies. */
@NullMarked
package dev.tenure.agent.gc;

import org.jspecify.annotations.NullMarked;
