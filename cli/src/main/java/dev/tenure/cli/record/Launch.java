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

    /** Starts a user's command with the environment and the descriptors that it would have had without Tenure. */
    static Process start(List<String> command) {
        return start(command, /* piped= */ false);
    }

    /** The same, but its output and errors can be read from the process. */
    public static Process startPiped(List<String> command) {
        return start(command, /* piped= */ true);
    }

    private static Process start(List<String> command, boolean piped) {
        Inheritance inheritance = Inheritance.fromLauncher().orElse(null);
        try {
            if (inheritance != null && !inheritance.fitsProcessBuilder()) {
                try {
                    return SpawnedProcess.start(command, inheritance, piped);
                } catch (LinkageError e) {
                    System.err.println(
                            "tenure: cannot load its native library, so the program gets only descriptors 0 to 2."
                                    + " Name a directory that allows execution, with TENURE_OPTS=-Djava.io.tmpdir=DIR.");
                }
            }
            ProcessBuilder program = new ProcessBuilder(command).inheritIO();
            if (inheritance != null) {
                inheritance.replace(program.environment());
            }
            if (piped) {
                program.redirectOutput(ProcessBuilder.Redirect.PIPE).redirectErrorStream(true);
            }
            return program.start();
        } catch (IOException e) {
            throw new CommandFailure("cannot run " + command.get(0) + ". Check the path, or put a JDK on PATH.", e);
        }
    }
}
