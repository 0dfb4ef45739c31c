/** A small shop, written as Spring Boot services usually are. It knows nothing of Tenure. */
@NullMarked
package workloads.shop;

import org.jspecify.annotations.NullMarked;
