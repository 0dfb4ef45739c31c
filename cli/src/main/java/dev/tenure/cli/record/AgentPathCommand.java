package dev.tenure.cli.record;

import dev.tenure.cli.Installation;
import picocli.CommandLine.Command;

@Command(
        description = "Prints the path of the agent's jar, for -javaagent.",
        footer = "%nExample:%n  java -javaagent:\"$(tenure agent-path)\"=out=app.tenure -jar app.jar")
final class AgentPathCommand implements Runnable {
    @Override
    public void run() {
        System.out.println(Installation.agentJar());
    }
}
