package dev.tenure.protocol;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the memory limit that Linux's control groups put on a process, which is a container's limit. */
public final class ControlGroups {
    /** Version 1 spells "no limit" as nearly the largest number. */
    private static final int MOST_DIGITS = 18;

    private ControlGroups() {}

    /**
     * The tightest limit in bytes, or null if there is none.
     *
     * @param membership the process's {@code cgroup} file, with lines of {@code id:controllers:path}
     */
    public static @Nullable Long memoryLimit(String membership, File hierarchy) {
        Long tightest = null;
        for (String line : membership.split("\n", -1)) {
            String[] parts = line.split(":", 3);
            boolean unified = parts.length == 3 && parts[1].isEmpty();
            if (!unified
                    && !(parts.length == 3 && List.of(parts[1].split(",", -1)).contains("memory"))) {
                continue;
            }
            // Any ancestor may set the limit; and inside a container, the root is its own group.
            for (File group = new File(parts[2]); group != null; group = group.getParentFile()) {
                String file = unified ? group + "/memory.max" : "memory" + group + "/memory.limit_in_bytes";
                String limit = text(new File(hierarchy, file)).strip();
                if (!limit.isEmpty() && limit.length() <= MOST_DIGITS && Character.isDigit(limit.charAt(0))) {
                    tightest = Math.min(Long.parseLong(limit), tightest == null ? Long.MAX_VALUE : tightest);
                }
            }
        }
        return tightest;
    }

    /** Empty if the file cannot be read. A channel would fix the JDK's network settings before the application can. */
    public static String text(File file) {
        try (InputStream in = new FileInputStream(file)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            return "";
        }
    }
}
