/** Fixed, seeded amounts of work that drive third-party code on generated data. */
@NullMarked
package workloads;

import org.jspecify.annotations.NullMarked;
