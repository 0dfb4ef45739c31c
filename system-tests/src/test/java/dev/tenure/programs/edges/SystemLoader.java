package dev.tenure.programs.edges;

/** A system class loader to which no agent's jar can be added. */
public final class SystemLoader extends ClassLoader {
    public SystemLoader(ClassLoader parent) {
        super(parent);
    }
}
