package dev.tenure.demo.leaks;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/**
 * Not a leak. A cache over a limited set of keys grows after every collection, as a leak does, but ever more slowly, as
 * more requests find their entry there.
 *
 * <p>Expect no suspect, and the {@code byte[]} in {@code render} named as levelling off.
 */
public final class WarmingCache {
    private static final int PAGES = 20_000;

    private WarmingCache() {}

    public static void main(String[] args) throws Exception {
        Map<Integer, byte[]> cache = new HashMap<>();
        Random visitors = new Random(1);
        new Service(args).serve(4 * PAGES, request -> cache.computeIfAbsent(visitors.nextInt(PAGES), page -> render()));
    }

    private static byte[] render() {
        return new byte[2000];
    }
}
