package dev.tenure.programs.share;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Fills its heap with the secrets that it was given, then waits for its input to close. */
public final class Discreet {
    static final List<Credential> KEPT = new ArrayList<>();

    record Credential(String text) {}

    private Discreet() {}

    public static void main(String[] args) throws IOException {
        List<String> secrets = List.of(System.getProperty("password"), System.getenv("PASSWORD"), args[0]);
        for (int i = 0; i < 1_500_000; i++) {
            remember(secrets.get(i % secrets.size()) + i, i % 10 == 0);
        }
        System.gc();
        System.out.println("ready");
        System.in.read();
    }

    private static void remember(String text, boolean forGood) {
        KEPT.add(new Credential(text));
        if (!forGood) {
            KEPT.remove(KEPT.size() - 1);
        }
    }
}
