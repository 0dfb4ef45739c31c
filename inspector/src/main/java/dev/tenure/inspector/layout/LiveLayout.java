package dev.tenure.inspector.layout;

import dev.tenure.inspector.agent.AgentLink;
import dev.tenure.meter.ArrayName;
import dev.tenure.meter.Measurement;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Base64;
import java.util.function.UnaryOperator;

/** The layout of a class that a live JVM has loaded. */
public final class LiveLayout {
    static final Duration PATIENCE = Duration.ofSeconds(30);

    private LiveLayout() {}

    /** {@code loader} is any part of a loader's description, or empty. */
    public static ObjectLayout measure(AgentLink agent, String name, String loader) {
        byte[] answer = Base64.getDecoder()
                .decode(agent.ask(PATIENCE, "layout", name, loader).get(0).get(0));
        try {
            Measurement measured = Measurement.readFrom(new DataInputStream(new ByteArrayInputStream(answer)));
            ArrayName array = ArrayName.parse(name);
            return array == null
                    ? ObjectLayout.of(measured.type, measured, UnaryOperator.identity())
                    : ObjectLayout.of(
                            array.withElement(array.element), measured, Subject.elementsOf(array, array.element));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
