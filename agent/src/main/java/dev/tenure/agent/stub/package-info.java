/** The agent's entry, which the application's class loader loads. It is Java 8, where {@code @NullMarked} is not. */
package dev.tenure.agent.stub;
