/** Input and output that costs the application none of its direct memory. */
@NullMarked
package dev.tenure.agent.io;

import org.jspecify.annotations.NullMarked;
