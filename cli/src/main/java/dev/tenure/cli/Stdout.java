package dev.tenure.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Standard output that remembers why a write failed, which {@code System.out} does not. */
final class Stdout extends FileOutputStream {
    private volatile @Nullable IOException failure;

    private Stdout() {
        super(FileDescriptor.out);
    }

    static Stdout install() {
        Stdout out = new Stdout();
        String encoding = System.getProperty("stdout.encoding", System.getProperty("sun.stdout.encoding"));
        System.setOut(
                new PrintStream(out, true, encoding == null ? Charset.defaultCharset() : Charset.forName(encoding)));
        return out;
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            super.write(bytes, offset, length);
        } catch (IOException e) {
            failure = e;
            throw e;
        }
    }

    /** The command's exit code, unless its output was lost. A reader such as head may stop when it has seen enough. */
    int exitCode(int commands) {
        IOException cause = failure;
        if (cause == null || "Broken pipe".equals(cause.getMessage())) {
            return commands;
        }
        return Tenure.failed(new CommandFailure(
                "cannot write stdout: " + cause.getMessage() + ". Send it to another place.", cause));
    }
}
