package dev.tenure.cli.record;

import dev.tenure.cli.text.Text;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Handles the signals that ask this process to end. */
final class Signals {
    private Signals() {}

    /** Starts a child and passes them on to it, also one that comes while it starts. It then decides when both end. */
    static Process forwardedTo(Supplier<Process> start) {
        CompletableFuture<Process> child = new CompletableFuture<>();
        onTermination(name -> send(name, child.join()));
        child.complete(start.get());
        return child.join();
    }

    /** Replaces the JVM's answer to these signals, which is to exit. */
    static void onTermination(Consumer<String> action) {
        for (String name : List.of("INT", "TERM", "HUP")) {
            try {
                // By reflection, as javac warns of any mention of these supported classes.
                Class<?> signal = Class.forName("sun.misc.Signal");
                Class<?> handler = Class.forName("sun.misc.SignalHandler");
                Object forward = Proxy.newProxyInstance(
                        Signals.class.getClassLoader(), new Class<?>[] {handler}, (proxy, method, arguments) -> {
                            action.accept(name);
                            return null;
                        });
                signal.getMethod("handle", signal, handler)
                        .invoke(null, signal.getConstructor(String.class).newInstance(name), forward);
            } catch (ReflectiveOperationException e) {
                // This system has no such signal.
            }
        }
    }

    private static void send(String name, Process child) {
        try {
            if (child.isAlive() && !(name.equals("INT") && inForeground())) {
                new ProcessBuilder("sh", "-c", "kill -s " + name + " " + child.pid())
                        .start()
                        .onExit()
                        .join();
            }
        } catch (IOException e) {
            // Windows, where the console has given Ctrl-C to the child already.
        }
    }

    /** There Ctrl-C reaches the child by itself, and many programs take a second one as an order to quit at once. */
    private static boolean inForeground() {
        try {
            String stat = Files.readString(Path.of("/proc/self/stat"));
            // After the name: state, parent, process group, session, terminal, the terminal's foreground group.
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ", -1);
            return fields[2].equals(fields[5]);
        } catch (IOException e) {
            return Text.onTerminal();
        }
    }
}
