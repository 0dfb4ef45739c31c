package dev.tenure.agent.control;

import dev.tenure.agent.AgentThread;
import dev.tenure.agent.Recorder;
import java.io.File;
import java.lang.instrument.Instrumentation;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an agent from the launch ready for the command. The socket is opened only when asked for: opening one starts
 * the JDK's networking and security providers, whose settings the application may yet want to choose.
 */
public final class Standby {
    private static final long POLL_NANOS = 200_000_000;

    private Standby() {}

    /** The recorder is the one that runs from the launch, if there is one. */
    public static void begin(Instrumentation instrumentation, @Nullable Recorder launched) {
        SocketDirectory directory = new SocketDirectory();
        File asleep = directory.sleep();
        AtomicBoolean exiting = new AtomicBoolean();
        Runtime.getRuntime().addShutdownHook(new AgentThread("exit", () -> {
            exiting.set(true);
            directory.delete();
        }));
        new AgentThread("standby", () -> {
                    try {
                        while (asleep.exists()) {
                            LockSupport.parkNanos(POLL_NANOS);
                        }
                        if (!exiting.get()) {
                            ControlServer.start(new Requests(instrumentation, launched), /* resident= */ true);
                        }
                    } catch (RuntimeException | Error e) {
                        // The JVM is exiting, or out of memory; the command will find that no agent answers.
                    }
                })
                .start();
    }
}
