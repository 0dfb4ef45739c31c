package dev.tenure.agent.control;

import dev.tenure.agent.AgentException;
import dev.tenure.agent.AgentThread;
import dev.tenure.agent.io.UncountedChannel;
import dev.tenure.protocol.Message;
import dev.tenure.protocol.Message.Kind;
import dev.tenure.protocol.Wire;
import java.io.Closeable;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Accepts the command's connections, and leaves with its last client, however that went. So the socket exists only while
 * a command is there to remove it if this JVM is killed. Nothing then refers to an attached agent's class loader.
 */
public final class ControlServer {
    static final String ACCEPTING_JOB = "control";

    /** Keeps a server that starts from one that leaves. A literal is the same object in every copy of the agent. */
    private static final Object EVERY_COPY = "dev.tenure.agent.control.ControlServer lock";

    private static final long FIRST_CLIENT_MILLIS = 20_000;
    private static final long RETRY_MILLIS = 100;

    private final SocketDirectory directory;
    private final ServerSocketChannel socket;
    private final Requests requests;
    private final boolean resident;
    private final AgentThread exitHook = new AgentThread("exit", this::exit);
    private final List<Wire> clients = new ArrayList<>();
    private boolean visited;

    private ControlServer(SocketDirectory directory, Requests requests, boolean resident) {
        this.directory = directory;
        this.socket = directory.bind();
        this.requests = requests;
        this.resident = resident;
    }

    /** Serves until the last client has gone. */
    public static void startAttached(Instrumentation instrumentation) {
        start(new Requests(instrumentation, null), false);
    }

    /** @param resident whether the agent came with the launch, and so stays loaded for the next command */
    static void start(Requests requests, boolean resident) {
        synchronized (EVERY_COPY) {
            startUnlessServed(requests, resident);
        }
    }

    private static void startUnlessServed(Requests requests, boolean resident) {
        SocketDirectory directory = new SocketDirectory();
        if (directory.isServed()) {
            return;
        }
        ControlServer server = new ControlServer(directory, requests, resident);
        try {
            Runtime.getRuntime().addShutdownHook(server.exitHook);
        } catch (IllegalStateException exiting) {
            server.close();
            return;
        }
        new AgentThread(ACCEPTING_JOB, server::accept).start();
        new AgentThread("lease", server::leaveWhenAlone).start();
    }

    private void accept() {
        while (socket.isOpen()) {
            try {
                SocketChannel client = socket.accept();
                admit(new Wire(client, new UncountedChannel(client)));
            } catch (IOException | OutOfMemoryError e) {
                // Closed; or out of descriptors, threads or heap, which may pass.
                if (socket.isOpen()) {
                    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RETRY_MILLIS));
                }
            }
        }
    }

    private synchronized void admit(Wire client) {
        boolean admitted = false;
        try {
            if (socket.isOpen()) {
                new AgentThread("call", () -> serve(client)).start();
                admitted = clients.add(client);
                visited = true;
            }
        } finally {
            if (!admitted) {
                client.close();
            }
        }
    }

    private void serve(Wire client) {
        try {
            client.send(Message.of(Kind.HELLO, Message.VERSION));
            Call call = new Call(client, client.receive().words());
            try {
                requests.serve(call);
                client.send(Message.of(Kind.DONE));
            } catch (RuntimeException | Error e) {
                String cause = e instanceof AgentException
                        ? String.valueOf(e.getMessage())
                        : "the agent failed (" + e + "). The application runs on.";
                client.send(Message.of(Kind.FAILED, cause));
            }
        } catch (IOException | RuntimeException | Error e) {
            // The command has gone, or cannot be told. Nothing may reach the application's handler.
        } finally {
            dismiss(client);
        }
    }

    private synchronized void dismiss(Wire client) {
        clients.remove(client);
        if (clients.isEmpty()) {
            // Before the client is let go, so that a command that has ended has left no socket.
            close();
        }
        client.close();
        notifyAll();
    }

    private void leaveWhenAlone() {
        synchronized (this) {
            long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(FIRST_CLIENT_MILLIS);
            while (socket.isOpen() && (visited || System.nanoTime() - deadline < 0)) {
                try {
                    wait(FIRST_CLIENT_MILLIS);
                } catch (InterruptedException e) {
                    // Only the clients decide when the agent leaves.
                }
            }
            close();
        }
        try {
            Runtime.getRuntime().removeShutdownHook(exitHook);
            if (!resident) {
                ((Closeable) ControlServer.class.getClassLoader()).close();
            }
        } catch (IOException | IllegalStateException e) {
            // The JVM is exiting.
        }
    }

    /** An exiting JVM waits a third of a second for any thread that is blocked on a socket. */
    private void exit() {
        requests.finish();
        synchronized (this) {
            close();
            clients.forEach(Wire::close);
        }
    }

    private void close() {
        if (socket.isOpen()) {
            synchronized (EVERY_COPY) {
                directory.delete();
            }
            try {
                socket.close();
            } catch (IOException e) {
                // It counts as closed all the same.
            }
        }
    }
}
