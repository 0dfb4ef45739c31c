package dev.tenure.inspector.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** A process or thread as Linux's {@code /proc} shows it. What is gone, forbidden or on another system reads as empty. */
public record Proc(Path directory) {
    static final Proc SELF = new Proc(Path.of("/proc/self"));
    public static final boolean AVAILABLE = Files.exists(SELF.directory.resolve("status"));

    private static final long SIGQUIT_BIT = 1 << 2;

    static Proc of(long pid) {
        return new Proc(Path.of("/proc", Long.toString(pid)));
    }

    public String read(String name) {
        return text(directory.resolve(name));
    }

    /** The text of a file that may vanish at any moment. */
    public static String text(Path file) {
        try (InputStream in = new FileInputStream(file.toFile())) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            return "";
        }
    }

    /** The words after a key in the {@code status} file. */
    public List<String> status(String key) {
        String status = read("status");
        int start = status.indexOf("\n" + key + ":");
        if (start < 0) {
            return List.of();
        }
        String value = status.substring(start + key.length() + 2, status.indexOf('\n', start + 1));
        return List.of(value.strip().replace('\t', ' ').split(" ", -1));
    }

    /** The id by which it knows itself, which differs from ours for it when it is in a container. */
    public long innerId() {
        List<String> ids = status("NSpid");
        return Long.parseLong(ids.isEmpty() ? directory.getFileName().toString() : ids.get(ids.size() - 1));
    }

    public String name() {
        return read("comm").strip();
    }

    public List<Proc> threads() {
        File[] tasks = directory.resolve("task").toFile().listFiles();
        return tasks == null
                ? List.of()
                : Arrays.stream(tasks).map(task -> new Proc(task.toPath())).toList();
    }

    /** Where we find the file that the process knows by this name, whatever its mounts and working directory. */
    public Path resolve(String name) {
        if (!AVAILABLE) {
            return Path.of(name);
        }
        return Path.of(directory.toString(), name.startsWith("/") ? "root" : "cwd", name);
    }

    /** The effective user or group id, for {@code Uid} or {@code Gid}; -1 when unknown. */
    public long effective(String key) {
        List<String> ids = status(key);
        return ids.size() < 2 ? -1 : Long.parseLong(ids.get(1));
    }

    boolean inState(String letters) {
        List<String> state = status("State");
        return !state.isEmpty() && letters.contains(state.get(0));
    }

    boolean catchesQuit() {
        List<String> mask = status("SigCgt");
        return !mask.isEmpty() && (Long.parseUnsignedLong(mask.get(0), 16) & SIGQUIT_BIT) != 0;
    }

    boolean sharesOurNamespace(String kind) {
        try {
            return Files.isSameFile(directory.resolve("ns/" + kind), SELF.directory.resolve("ns/" + kind));
        } catch (IOException e) {
            return true;
        }
    }
}
