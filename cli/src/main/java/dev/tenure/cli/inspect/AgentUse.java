package dev.tenure.cli.inspect;

import dev.tenure.cli.Installation;
import dev.tenure.inspector.agent.AgentLink;
import dev.tenure.inspector.attach.Jvm;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Loading the agent into a running JVM, as a mixin. */
public final class AgentUse {
    @Option(
            names = "--allow-full-gc",
            description = "Load the agent and its probes even if their metaspace starts a full collection.")
    private boolean allowFullCollection;

    public boolean allowsFullCollection() {
        return allowFullCollection;
    }

    /** The agent that is there; or, if there is none, a new one or null. */
    @Nullable
    AgentLink link(Jvm jvm, boolean loadIfAbsent) {
        return loadIfAbsent
                ? load(jvm)
                : AgentLink.find(jvm, allowFullCollection).orElse(null);
    }

    public AgentLink load(Jvm jvm) {
        return AgentLink.load(jvm, Installation.agentJar(), allowFullCollection);
    }
}
