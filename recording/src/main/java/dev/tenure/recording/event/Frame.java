package dev.tenure.recording.event;

/**
 * Defines the next frame id, counting from 0.
 *
 * @param module empty for the unnamed module
 * @param line negative when unknown
 */
public record Frame(String module, String className, String method, int line) implements Event {
    /** Whether it is the JDK's class library. Its compiler and Javadoc are applications like any other. */
    public boolean isLibrary() {
        return module.startsWith("java.")
                || (module.startsWith("jdk.") && !module.equals("jdk.compiler") && !module.equals("jdk.javadoc"))
                || className.startsWith("jdk.internal.");
    }

    /** As {@code package.Class.method:line}. */
    @Override
    public String toString() {
        return className + "." + method + (line < 0 ? "" : ":" + line);
    }
}
