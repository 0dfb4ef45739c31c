/** What the command and the agent must agree on to talk. */
@NullMarked
package dev.tenure.protocol;

import org.jspecify.annotations.NullMarked;
