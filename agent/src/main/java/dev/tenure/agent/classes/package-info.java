/** What a recording says of classes: the layout of the top types, and how many loaders are alive. */
@NullMarked
package dev.tenure.agent.classes;

import org.jspecify.annotations.NullMarked;
