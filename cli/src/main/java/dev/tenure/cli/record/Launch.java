package dev.tenure.cli.record;

import dev.tenure.cli.CommandFailure;
import dev.tenure.cli.Installation;
import java.io.IOException;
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

    /** A user's command, with the environment's Java options that the launcher held back from Tenure's own JVM. */
    public static ProcessBuilder inUsersEnvironment(List<String> command) {
        ProcessBuilder program = new ProcessBuilder(command);
        for (String variable : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
            String options = program.environment().remove("TENURE_HELD_" + variable);
            if (options != null) {
                program.environment().put(variable, options);
            }
        }
        return program;
    }

    /** Starts it on this process's input and output. */
    public static Process start(ProcessBuilder program) {
        try {
            return program.inheritIO().start();
        } catch (IOException e) {
            throw new CommandFailure(
                    "cannot run " + program.command().get(0) + ". Check the path, or put a JDK on PATH.", e);
        }
    }
}
