/** The one class that instrumented code calls. The build moves it into {@code java.lang}. */
@NullMarked
package dev.tenure.agent.probe;

import org.jspecify.annotations.NullMarked;
