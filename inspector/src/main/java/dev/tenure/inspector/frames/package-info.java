/** What a method's bytecode asks of a stack frame. */
@NullMarked
package dev.tenure.inspector.frames;

import org.jspecify.annotations.NullMarked;
