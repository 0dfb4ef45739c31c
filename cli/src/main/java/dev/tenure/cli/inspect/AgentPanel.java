package dev.tenure.cli.inspect;

import static dev.tenure.cli.inspect.Cells.pad;

import dev.tenure.analysis.Units;
import dev.tenure.inspector.agent.PromotedSites;
import dev.tenure.inspector.status.Beans;
import dev.tenure.inspector.status.Status;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jline.utils.AttributedString;

/** The part of {@code top} that needs the agent. */
final class AgentPanel {
    private static final int RATE = 11;
    private static final int THREADS_WIDTH = 32;

    private final PromotedSites sites;
    private String memory = "";
    private List<String> allocators = List.of();

    AgentPanel(PromotedSites sites) {
        this.sites = sites;
    }

    void update(Status before, Status after) {
        Beans earlier = before.agent();
        Beans beans = after.agent();
        if (earlier == null || beans == null) {
            return;
        }
        memory = "After GC: "
                + beans.poolsAfterGc().stream()
                        .filter(pool -> pool.usedBytes() > 0)
                        .map(pool -> pool.name() + " " + Units.bytes(pool.usedBytes()))
                        .collect(Collectors.joining(", "))
                + ". Buffers: "
                + beans.buffers().stream()
                        .limit(2)
                        .map(pool -> pool.name() + " " + Units.bytes(pool.usedBytes()))
                        .collect(Collectors.joining(", "));
        long millis = Math.max(1, after.uptimeMillis() - before.uptimeMillis());
        allocators = beans.allocatedSince(earlier).stream()
                .filter(thread -> thread.allocatedBytes() > 0 && !thread.name().startsWith("tenure-"))
                .map(thread -> pad(Cells.rate(thread.allocatedBytes() * 1000 / millis), RATE) + thread.name())
                .toList();
    }

    List<AttributedString> draw(Canvas canvas, int room) {
        int rows = Math.max(1, room - 3);
        List<AttributedString> threads = new ArrayList<>(List.of(canvas.bold("Allocating threads")));
        allocators.stream().limit(rows).forEach(line -> threads.add(canvas.plain(line)));
        List<AttributedString> promoted = new ArrayList<>(List.of(canvas.bold("Promoted now (estimated)")));
        int width = Math.max(0, canvas.columns() - THREADS_WIDTH - RATE - 2);
        for (PromotedSites.Site site : sites.now().stream().limit(rows).toList()) {
            // The end of a site's name tells the most.
            String name = site.name().substring(Math.max(0, site.name().length() - width));
            promoted.add(canvas.plain(pad(Cells.rate(site.bytesPerSecond()), RATE) + name));
        }
        List<AttributedString> lines = new ArrayList<>(canvas.beside(threads, THREADS_WIDTH, promoted));
        while (lines.size() <= rows) {
            lines.add(AttributedString.EMPTY);
        }
        lines.add(canvas.plain(memory));
        lines.add(canvas.warning(sites.remark()));
        return lines;
    }
}
