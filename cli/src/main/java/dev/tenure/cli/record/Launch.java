package dev.tenure.cli.record;

import dev.tenure.cli.CommandFailure;
import dev.tenure.cli.Installation;
import dev.tenure.inspector.launch.UserProgram;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Starts a user's java command with the agent in it. */
public final class Launch {
    private static final Pattern JAVA = Pattern.compile("(?i)(.*[/\\\\])?javaw?(\\.exe)?");

    private Launch() {}

    /** The command with the agent put first among java's options. A wrapper such as {@code env} may come before. */
    public static List<String> withAgent(List<String> command, List<String> agentOptions) {
        String jar = Installation.agentJar().toString();
        if (jar.contains("=")) {
            throw new CommandFailure(
                    "the JVM cannot load an agent from " + jar + ", for its '='. Move Tenure elsewhere.");
        }
        for (int i = 0; i < command.size(); i++) {
            if (isJava(command.get(i))) {
                List<String> recorded = new ArrayList<>(command);
                recorded.add(i + 1, "-javaagent:" + jar + "=" + joined(agentOptions));
                return recorded;
            }
        }
        throw new CommandFailure("'" + command.get(0) + "' is not a java command. Launch java itself, or add"
                + " -javaagent:$(tenure agent-path)=out=FILE to the JVM options of that script.");
    }

    public static boolean isJava(String word) {
        return JAVA.matcher(word).matches();
    }

    /** As the agent reads them. */
    static String joined(List<String> agentOptions) {
        return agentOptions.stream().map(option -> option.replace(",", ",,")).collect(Collectors.joining(","));
    }

    static Process start(List<String> command) {
        return UserProgram.start(command, Launch::warn);
    }

    public static void warn(String warning) {
        System.err.println("tenure: " + warning);
    }
}
