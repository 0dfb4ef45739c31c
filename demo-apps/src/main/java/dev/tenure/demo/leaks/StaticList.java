package dev.tenure.demo.leaks;

import java.util.ArrayList;
import java.util.List;

/**
 * A static collection lives as long as its class, and so does all that it holds. Here a history of requests is added
 * to and never trimmed. The fix gives it a bound.
 *
 * <p>Expect a heap leak at the {@code byte[]} in {@code remember}.
 */
public final class StaticList {
    private static final List<byte[]> HISTORY = new ArrayList<>();

    private StaticList() {}

    public static void main(String[] args) throws Exception {
        Service service = new Service(args);
        service.serve(40_000, request -> {
            remember();
            if (service.fixed && HISTORY.size() > 100) {
                HISTORY.remove(0);
            }
        });
    }

    private static void remember() {
        HISTORY.add(new byte[1000]);
    }
}
