package dev.tenure.programs.edges;

import java.io.IOException;

/** Installs a security manager, and waits for its input to end. */
public final class Guarded {
    private Guarded() {}

    @SuppressWarnings("removal")
    public static void main(String[] args) throws IOException {
        System.setSecurityManager(new SecurityManager());
        System.out.println("ready");
        System.in.read();
    }
}
