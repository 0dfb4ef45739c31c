/** Applications in frameworks that are hard on agents. Each does the same job. */
@NullMarked
package dev.tenure.hosts;

import org.jspecify.annotations.NullMarked;
