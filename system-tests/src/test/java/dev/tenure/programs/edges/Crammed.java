package dev.tenure.programs.edges;

import java.io.IOException;

/** Holds so many megabytes in small objects, and waits for its input to end. */
public final class Crammed {
    static Link chain;

    private Crammed() {}

    /** It takes 16 bytes. */
    record Link(Link next) {}

    public static void main(String[] args) throws IOException {
        for (int i = 0; i < Integer.parseInt(args[0]) << 16; i++) {
            chain = new Link(chain);
        }
        System.gc();
        System.out.println("ready");
        System.in.read();
    }
}
