/** What a recording holds. Times are milliseconds of the JVM's uptime. A <i>collection number</i> counts the young
 * and full collections since the recording began: the first is 1, and 0 stands for the time before it. */
@NullMarked
package dev.tenure.recording.event;

import org.jspecify.annotations.NullMarked;
