/** What the JVM says of itself: MXBeans, flags and memory. */
@NullMarked
package dev.tenure.agent.jvm;

import org.jspecify.annotations.NullMarked;
