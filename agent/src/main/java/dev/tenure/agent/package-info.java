/** Starts and stops a recording. All but the stub and the probe lives in a private class loader. */
@NullMarked
package dev.tenure.agent;

import org.jspecify.annotations.NullMarked;
