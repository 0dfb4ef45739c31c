package dev.tenure.cli.inspect;

import dev.tenure.cli.CommandFailure;
import dev.tenure.inspector.attach.AttachFailure;
import dev.tenure.inspector.attach.Connection;
import dev.tenure.inspector.attach.Jvm;
import dev.tenure.inspector.attach.Watchdog;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        description = {
            "Runs a diagnostic command, with jcmd's output and exit code, once attaching is known to be safe.",
            "Some commands pause the JVM for long or force a collection: 'help CMD' gives each one's impact."
        },
        footer = "%nExample:%n  tenure jcmd app.jar VM.flags -all")
final class JcmdCommand implements Callable<Integer> {
    @Mixin
    private final Target target = new Target();

    @Parameters(index = "1..*", paramLabel = "CMD", description = "The command and its arguments (default: help).")
    private List<String> words = List.of("help");

    /** What follows the pid is the JVM's to read, dashes and all. */
    @Spec
    void stopAtThePid(CommandSpec spec) {
        spec.parser().stopAtPositional(true);
    }

    @Override
    public Integer call() {
        Jvm jvm = target.jvm();
        String command = String.join(" ", words);
        if (command.equals("PerfCounter.print")) {
            printCounters(jvm);
            return ExitCode.OK;
        }
        Connection connection = Connection.to(jvm);
        System.out.println(jvm.pid() + ":");
        try {
            if (connection.pipe(command, Watchdog.UNLIMITED, System.out) == 0) {
                System.out.println("Command executed successfully");
            }
            System.out.flush();
            return ExitCode.OK;
        } catch (AttachFailure.Rejected rejection) {
            System.err.println(rejection.getMessage());
            return ExitCode.SOFTWARE;
        }
    }

    /** The one command that jcmd answers itself. */
    private static void printCounters(Jvm jvm) {
        if (!jvm.counters().shared()) {
            throw new CommandFailure("JVM " + jvm.pid() + " shares no counters. "
                    + "Restart it without -XX:+PerfDisableSharedMem and -XX:-UsePerfData.");
        }
        System.out.println(jvm.pid() + ":");
        jvm.counters()
                .all()
                .forEach((name, value) ->
                        System.out.println(name + "=" + (value instanceof String ? "\"" + value + "\"" : value)));
    }
}
