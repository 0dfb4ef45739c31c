package dev.tenure.inspector.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;

/** A child from {@code posix_spawn}, which can be given descriptors and bytes that a {@code ProcessBuilder} cannot. */
final class SpawnedProcess extends Process {
    private static final int STDOUT = 1;
    private static final int STDERR = 2;
    private static final int EINTR = 4;
    private static final int SIGTERM = 15;

    /** More than any system's {@code posix_spawn_file_actions_t}. */
    private static final int ACTIONS_BYTES = 256;

    private final int pid;
    private final InputStream output;
    private final CountDownLatch ended = new CountDownLatch(1);
    private volatile int exitCode;

    private SpawnedProcess(int pid, InputStream output) {
        this.pid = pid;
        this.output = output;
    }

    /** @param piped whether its output and errors go to {@link #getInputStream}, and not to this process's */
    static Process start(List<String> command, Inheritance inheritance, boolean piped) throws IOException {
        long actions = Libc.allocate(ACTIONS_BYTES);
        Libc.call("posix_spawn_file_actions_init", actions);
        InputStream output = InputStream.nullInputStream();
        int writeEnd = -1;
        if (piped) {
            long ends = Libc.allocate(2L * Integer.BYTES);
            if (Libc.call("pipe", ends) != 0) {
                throw new IOException("pipe failed with error " + Libc.errno());
            }
            output = new FileInputStream("/dev/fd/" + Libc.intAt(ends));
            writeEnd = Libc.intAt(ends + Integer.BYTES);
            Libc.call("close", Libc.intAt(ends));
            Libc.call("posix_spawn_file_actions_adddup2", actions, writeEnd, STDOUT);
            Libc.call("posix_spawn_file_actions_adddup2", actions, writeEnd, STDERR);
        }
        long arguments = Libc.strings(command.stream()
                .map(word -> word.getBytes(Inheritance.systemCharset()))
                .toList());
        long environment = Libc.strings(inheritance.environment().stream()
                .map(entry -> entry.getBytes(ISO_8859_1))
                .toList());
        long program = Libc.string(command.get(0).getBytes(Inheritance.systemCharset()));
        long pid = Libc.allocate(Integer.BYTES);
        closeOwnDescriptors(actions, inheritance);
        int error = Libc.call("posix_spawnp", pid, program, actions, 0, arguments, environment);
        if (piped) {
            Libc.call("close", writeEnd);
        }
        if (error != 0) {
            output.close();
            throw new IOException("posix_spawnp failed with error " + error);
        }
        SpawnedProcess process = new SpawnedProcess(Libc.intAt(pid), output);
        Thread reaper = new Thread(process::reap, "reaper");
        reaper.setDaemon(true);
        reaper.start();
        return process;
    }

    /** The JVM opens its jars without close-on-exec. */
    private static void closeOwnDescriptors(long actions, Inheritance inheritance) {
        for (File open : Objects.requireNonNullElse(new File("/dev/fd").listFiles(), new File[0])) {
            int descriptor = Integer.parseInt(open.getName());
            if (descriptor > STDERR && !inheritance.descriptors().contains(descriptor) && open.exists()) {
                Libc.call("posix_spawn_file_actions_addclose", actions, descriptor);
            }
        }
    }

    private void reap() {
        long status = Libc.allocate(Integer.BYTES);
        while (Libc.call("waitpid", pid, status, 0) < 0 && Libc.errno() == EINTR) {
            // A signal that is being passed on has cut the wait short.
        }
        // As in a shell, the code of a process that a signal has ended is 128 and that signal's number.
        int signal = Libc.intAt(status) & 0x7f;
        exitCode = signal == 0 ? (Libc.intAt(status) >> 8) & 0xff : 128 + signal;
        ended.countDown();
    }

    @Override
    public long pid() {
        return pid;
    }

    @Override
    public InputStream getInputStream() {
        return output;
    }

    @Override
    public InputStream getErrorStream() {
        return InputStream.nullInputStream();
    }

    @Override
    public OutputStream getOutputStream() {
        return OutputStream.nullOutputStream();
    }

    @Override
    public int waitFor() throws InterruptedException {
        ended.await();
        return exitCode;
    }

    @Override
    public int exitValue() {
        if (ended.getCount() > 0) {
            throw new IllegalThreadStateException("the process has not ended");
        }
        return exitCode;
    }

    @Override
    public void destroy() {
        if (isAlive()) {
            Libc.call("kill", pid, SIGTERM);
        }
    }
}
