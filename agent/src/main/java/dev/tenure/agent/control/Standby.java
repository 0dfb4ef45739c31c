package dev.tenure.agent.control;

import dev.tenure.agent.AgentThread;
import dev.tenure.agent.Recorder;
import dev.tenure.agent.jvm.OwnProcess;
import dev.tenure.protocol.Places;
import java.io.File;
import java.lang.instrument.Instrumentation;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an agent from the launch ready for the command, with one thread that looks for the command's wake file. Until
 * that comes it creates no file, which a kill would leave behind, and opens no socket, which would fix the JDK's network
 * and security settings. Every launched JVM runs this, so it uses no lambda and loads other classes late.
 */
public final class Standby implements Runnable {
    private static final long POLL_NANOS = 500_000_000;

    /** One command is often followed by others, so the polls after one come sooner, for a minute. */
    private static final long QUICK_POLL_NANOS = 50_000_000;

    private static final int QUICK_POLLS = 1_200;

    /** Each try in a full heap costs the application a full collection. */
    private static final long AFTER_FAILURE_NANOS = 30_000_000_000L;

    private final Instrumentation instrumentation;
    private final @Nullable Recorder launched;
    private @Nullable File wakeFile;
    private @Nullable Requests requests;

    private Standby(Instrumentation instrumentation, @Nullable Recorder launched) {
        this.instrumentation = instrumentation;
        this.launched = launched;
    }

    /** The recorder is the one that runs from the launch, if there is one. */
    public static void begin(Instrumentation instrumentation, @Nullable Recorder launched) {
        new AgentThread(Places.STANDBY_JOB, new Standby(instrumentation, launched)).start();
    }

    @Override
    public void run() {
        for (int quickPolls = 0; ; quickPolls = Math.max(0, quickPolls - 1)) {
            LockSupport.parkNanos(quickPolls > 0 ? QUICK_POLL_NANOS : POLL_NANOS);
            try {
                if (serveIfAsked()) {
                    quickPolls = QUICK_POLLS;
                }
            } catch (RuntimeException | Error e) {
                // The command will find that no agent answers.
                LockSupport.parkNanos(AFTER_FAILURE_NANOS);
            }
        }
    }

    private boolean serveIfAsked() {
        if (wakeFile == null) {
            wakeFile = new File(Places.temporaryDirectory(), ownPlaces().wakeFile());
        }
        // The directory is sticky, so a file that cannot be deleted is another user's, who has no say here.
        if (!wakeFile.exists() || !wakeFile.delete()) {
            return false;
        }
        if (requests == null) {
            requests = new Requests(instrumentation, launched);
        }
        ControlServer.start(requests, /* resident= */ true);
        return true;
    }

    static Places ownPlaces() {
        return new Places(OwnProcess.pid(), Places.pidNamespace(Path.of("/proc/self")));
    }
}
