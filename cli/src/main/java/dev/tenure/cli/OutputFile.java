package dev.tenure.cli;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a command writes its result: a file that appears whole or not at all, or stdout. */
public final class OutputFile {
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private final @Nullable Path file;

    /**
     * Checks the destination, so that a mistake shows before the work is done.
     *
     * @param file null or {@code -} for stdout
     */
    public OutputFile(@Nullable Path file, List<Path> inputs) {
        this.file = file == null || file.toString().equals("-") ? null : file;
        if (this.file != null) {
            check(this.file, inputs);
        }
    }

    private static void check(Path file, List<Path> inputs) {
        if (Files.isDirectory(file)) {
            throw new CommandFailure(file + " is a directory. Give -o the name of a file.");
        }
        Path directory = file.toAbsolutePath().getParent();
        if (directory != null && !Files.isDirectory(directory)) {
            throw new CommandFailure("there is no directory " + directory + ". Create it, or give -o another name.");
        }
        if (!Files.isRegularFile(file)) {
            return;
        }
        try {
            for (Path input : inputs) {
                if (Files.exists(input) && Files.isSameFile(input, file)) {
                    throw new CommandFailure(file + " is an input, and would be lost. Give -o another name.");
                }
            }
        } catch (IOException e) {
            throw failure(file, e);
        }
        // As in "-o *.tenure", where the shell hands the first input to the option.
        if (Inputs.isEvidence(file)) {
            throw new CommandFailure(file + " is a recording or a GC log, and would be lost. Give -o another name.");
        }
    }

    public boolean isStdout() {
        return file == null;
    }

    public void write(Content content) {
        try {
            if (file == null) {
                // Not System.out, which would hide a full disk.
                OutputStream out = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));
                content.writeTo(out);
                out.flush();
            } else if (Files.exists(file) && !Files.isRegularFile(file)) {
                write(content, file);
            } else {
                replace(content, Files.exists(file) ? file.toRealPath() : file);
            }
        } catch (IOException e) {
            // A reader such as head may stop when it has seen enough.
            if (!"Broken pipe".equals(e.getMessage())) {
                throw failure(file == null ? "stdout" : file, e);
            }
        }
    }

    /** The result is owner-only, as a temporary file is, and as the recording that it shows. */
    private static void replace(Content content, Path target) throws IOException {
        Path draft = Files.createTempFile(target.toAbsolutePath().getParent(), ".tenure", ".part");
        draft.toFile().deleteOnExit();
        write(content, draft);
        Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
    }

    private static void write(Content content, Path target) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(target))) {
            content.writeTo(out);
        }
    }

    private static CommandFailure failure(Object target, IOException e) {
        String cause = e instanceof AccessDeniedException ? "permission denied" : String.valueOf(e.getMessage());
        return new CommandFailure("cannot write " + target + ": " + cause + ". Give -o another place.", e);
    }
}
