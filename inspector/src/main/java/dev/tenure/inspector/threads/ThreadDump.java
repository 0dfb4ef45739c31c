package dev.tenure.inspector.threads;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The answer to {@code Thread.print}. Names may hold quotes and line breaks, which the JVM does not escape. */
record ThreadDump(List<Entry> threads, List<List<String>> deadlocks) {
    /**
     * @param nativeId the kernel's id for the thread, in the JVM's namespace
     * @param state null for the JVM's own threads
     * @param cpuNanos null on JDK 8
     * @param holds locks as {@code type@address}
     */
    record Entry(
            String name,
            long nativeId,
            boolean daemon,
            @Nullable String state,
            @Nullable Long cpuNanos,
            List<String> stack,
            List<String> holds,
            @Nullable String awaits) {}

    private static final String DEADLOCK = "\nFound one Java-level deadlock:\n";
    private static final Pattern HEADER = Pattern.compile(
            "^\"(?<name>(?s:.*?))\" (?:#\\d+ )?(?:\\[(?<carrier>\\d+)] )?(?<daemon>daemon )?(?:prio=\\d+ )?"
                    + "(?:os_prio=-?\\d+ )?(?:cpu=(?<cpu>[\\d.,]+)ms )?(?:elapsed=\\S+ )?"
                    + "(?:allocated=\\S+ defined_classes=\\d+ )?tid=0x\\w+(?: nid=(?<nid>\\w+))?.*",
            Pattern.MULTILINE | Pattern.UNIX_LINES);
    private static final Pattern LOCK = Pattern.compile("\t- (.*?) *<0x0*(\\w+)> \\(a (.+)\\)");
    private static final Pattern WAITER = Pattern.compile("(?ms)^\"(.*?)\":\n  waiting .*?which is held by \"(.*?)\"$");

    static ThreadDump parse(String dump) {
        String[] sections = dump.split(DEADLOCK, -1);
        List<Entry> threads = new ArrayList<>();
        Matcher header = HEADER.matcher(sections[0]);
        while (header.find()) {
            int next = sections[0].indexOf("\n\"", header.end());
            threads.add(entry(header, sections[0].substring(header.end(), next < 0 ? sections[0].length() : next)));
        }
        List<List<String>> deadlocks = new ArrayList<>();
        for (int i = 1; i < sections.length; i++) {
            deadlocks.add(cycle(sections[i].split("\nJava stack information for", 2)[0]));
        }
        return new ThreadDump(threads, deadlocks);
    }

    private static Entry entry(Matcher header, String body) {
        String state = null;
        List<String> stack = new ArrayList<>();
        List<String> holds = new ArrayList<>();
        String awaits = null;
        for (String line : body.split("\n", -1)) {
            if (line.startsWith("\tat ")) {
                stack.add(frame(line.substring("\tat ".length())));
            } else if (line.startsWith("   java.lang.Thread.State: ")) {
                state = line.strip().split(" ", 3)[1];
            } else if (line.startsWith("   Carrying virtual thread")) {
                state = "RUNNABLE";
            } else if (line.startsWith("\t- ")) {
                Matcher match = LOCK.matcher(line);
                if (match.matches() && !match.group(1).equals("eliminated")) {
                    String lock = match.group(3) + "@" + match.group(2);
                    if (match.group(1).contains("wait")) {
                        awaits = lock;
                    } else if (!lock.equals(awaits) && !holds.contains(lock)) {
                        // A thread in Object.wait is listed as holding the monitor that it has given up.
                        holds.add(lock);
                    }
                }
            }
        }
        String id = header.group("nid") != null ? header.group("nid") : header.group("carrier");
        String cpu = header.group("cpu");
        return new Entry(
                header.group("name"),
                id == null ? -1 : Long.decode(id),
                header.group("daemon") != null,
                state,
                cpu == null ? null : Math.round(Double.parseDouble(cpu.replace(',', '.')) * 1e6),
                stack,
                holds,
                awaits);
    }

    /** Turns {@code a.B.c(module/B.java:7)} into {@code a.B.c:7}. */
    private static String frame(String printed) {
        int open = printed.lastIndexOf('(');
        int colon = printed.lastIndexOf(':');
        if (open < 0) {
            return printed;
        }
        return printed.substring(0, open) + (colon > open ? printed.substring(colon, printed.length() - 1) : "");
    }

    /** The JVM also lists threads that merely queue behind the cycle; those come first. */
    private static List<String> cycle(String section) {
        List<MatchResult> waiters = WAITER.matcher(section).results().toList();
        List<String> names = waiters.stream().map(waiter -> waiter.group(1)).toList();
        int start = names.isEmpty()
                ? 0
                : names.indexOf(waiters.get(names.size() - 1).group(2));
        return names.subList(Math.max(0, start), names.size());
    }
}
