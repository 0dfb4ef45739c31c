package dev.tenure.analysis.site;

import dev.tenure.analysis.run.SiteIndex;
import dev.tenure.recording.event.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An allocation site, and what became of its bytes.
 *
 * @param number its number in the {@link dev.tenure.analysis.run.SiteIndex}
 * @param stack the one under which it allocated most, from the allocating frame outward
 * @param median the age that half of its bytes outlive; null if no collection met them
 * @param long90 the age that a tenth of them outlive
 */
public record Site(
        int number,
        SiteIndex.Key key,
        List<Frame> stack,
        Tally tally,
        @Nullable Lifetime median,
        @Nullable Lifetime long90) {}
