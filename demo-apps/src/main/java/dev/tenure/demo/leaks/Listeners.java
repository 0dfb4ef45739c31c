package dev.tenure.demo.leaks;

import java.util.LinkedHashSet;
import java.util.Set;

/**
 * A long-lived source of events holds its listeners, and a listener holds the object that it calls back. Here each view
 * listens for changes of the settings, and is closed but never dropped. The fix removes the listener on closing.
 *
 * <p>Expect a heap leak at the {@code int[]} in the constructor of {@code View}.
 */
public final class Listeners {
    private static final Set<Runnable> ON_SETTINGS_CHANGED = new LinkedHashSet<>();

    private Listeners() {}

    private static final class View {
        private final int[] pixels = new int[1000];
        private final Runnable listener = this::repaint;

        void open() {
            ON_SETTINGS_CHANGED.add(listener);
        }

        void repaint() {
            pixels[0]++;
        }

        void close(boolean unregister) {
            if (unregister) {
                ON_SETTINGS_CHANGED.remove(listener);
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Service service = new Service(args);
        service.serve(10_000, request -> {
            View view = new View();
            view.open();
            view.close(service.fixed);
        });
        ON_SETTINGS_CHANGED.forEach(Runnable::run);
    }
}
