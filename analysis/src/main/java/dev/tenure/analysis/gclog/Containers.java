package dev.tenure.analysis.gclog;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses a file in which kubectl or Docker Compose has put the lines of several containers, each under its name. */
final class Containers {
    private static final Pattern PREFIX = Pattern.compile("\\[pod/[^] ]+] |[a-z\\d][\\w.-]*[-_]\\d+ +\\| ");

    private String first = "";
    private boolean decided;

    /** Takes a line that is about a collection. */
    void check(String line) {
        if (decided && line.startsWith(first)) {
            return;
        }
        Matcher prefix = PREFIX.matcher(line);
        String name = prefix.lookingAt() ? prefix.group().replaceFirst(" +(\\| )?$", "") : "";
        if (!decided) {
            decided = true;
            first = name.isEmpty() ? "" : name + " ";
        } else if (!name.isEmpty()) {
            throw new GcLogException("this log mixes the lines of several JVMs, " + first + "and " + name
                    + ". Give one at a time, as in <(grep -F '" + first.replace("'", "") + "' FILE).");
        }
    }

    /** The files of a rotation may come from a container and from its successor. */
    void nextFile() {
        decided = false;
    }
}
