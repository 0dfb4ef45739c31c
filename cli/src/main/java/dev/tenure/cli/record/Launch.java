package dev.tenure.cli.record;

import dev.tenure.cli.CommandFailure;
import dev.tenure.cli.Installation;
import dev.tenure.inspector.launch.JavaCommand;
import dev.tenure.inspector.launch.UserProgram;
import java.util.List;
import java.util.stream.Collectors;

/** Starts a user's java command with the agent in it. */
public final class Launch {
    private Launch() {}

    /** The command with the agent put first among java's options. A wrapper such as {@code env} may come before. */
    public static List<String> withAgent(List<String> command, List<String> agentOptions) {
        String jar = Installation.agentJar().toString();
        if (jar.contains("=")) {
            throw new CommandFailure(
                    "the JVM cannot load an agent from " + jar + ", for its '='. Move Tenure elsewhere.");
        }
        JavaCommand java = JavaCommand.parse(command)
                .orElseThrow(() ->
                        new CommandFailure("'" + command.get(0) + "' is not a java command. Launch java itself, or add"
                                + " -javaagent:$(tenure agent-path)=out=FILE to the JVM options of that script."));
        return java.withFirst(List.of("-javaagent:" + jar + "=" + joined(agentOptions)));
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
