package dev.tenure.agent.control;

import dev.tenure.agent.AgentException;
import dev.tenure.agent.Recorder;
import dev.tenure.agent.footprint.ObjectRequests;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import org.jspecify.annotations.Nullable;

/** The requests by name. A request's classes are loaded only when it is made. */
final class Requests implements Request {
    private final Instrumentation instrumentation;
    private final @Nullable Recorder launched;
    private volatile @Nullable OnDemand onDemand;

    Requests(Instrumentation instrumentation, @Nullable Recorder launched) {
        this.instrumentation = instrumentation;
        this.launched = launched;
    }

    @Override
    public void serve(Call call) throws IOException {
        switch (call.name()) {
            case "record" -> onDemand().record(call);
            case "promoted" -> onDemand().watch(call);
            case "beans" -> Beans.report(call);
            case "layout" -> ObjectRequests.layout(instrumentation, call);
            case "footprint" -> ObjectRequests.footprint(instrumentation, call);
            default ->
                throw new AgentException("the agent in this JVM does not know '" + call.name()
                        + "'. Use the Tenure that it came with, or restart the JVM with this one's agent.");
        }
    }

    private synchronized OnDemand onDemand() {
        if (onDemand == null) {
            onDemand = new OnDemand(instrumentation, launched);
        }
        return onDemand;
    }

    /** The JVM is exiting. */
    void finish() {
        OnDemand recordings = onDemand;
        if (recordings != null) {
            recordings.finish();
        }
    }
}
