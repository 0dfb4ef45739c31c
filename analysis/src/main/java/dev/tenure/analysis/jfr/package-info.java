/** Reads the files of the JDK Flight Recorder (JFR). */
@NullMarked
package dev.tenure.analysis.jfr;

import org.jspecify.annotations.NullMarked;
