/** What the JVM says of itself: MXBeans, counters, flags and the heap's layout. */
@NullMarked
package dev.tenure.agent.jvm;

import org.jspecify.annotations.NullMarked;
