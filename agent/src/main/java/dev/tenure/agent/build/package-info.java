/** Run by the build, and not shipped. */
@NullMarked
package dev.tenure.agent.build;

import org.jspecify.annotations.NullMarked;
