package dev.tenure.agent.sampling;

import dev.tenure.agent.Unavailable;
import java.io.IOException;

/** Offers the {@link Sampler} allocations, at exponentially distributed intervals of bytes. */
public interface Source {
    void start() throws IOException, Unavailable;

    /** It may be called again if the heap was too full for it. */
    void stop();

    /** Takes up a change in the interval at which the sampler wants offers, if this source can. */
    default void followSampler() {}
}
