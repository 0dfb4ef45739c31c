package dev.tenure.cli.report;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.Units;
import dev.tenure.analysis.layout.Shapes;
import dev.tenure.analysis.run.SampleTable;
import dev.tenure.analysis.site.Site;
import dev.tenure.cli.understand.Words;
import dev.tenure.recording.event.TypeLayout;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bytes of one of a site's objects, from its header to its end. */
record SiteLayout(String caption, List<Part> parts) {
    private static final int MOST_FIELDS = 40;

    record Part(long offset, long bytes, String name) {}

    /** Null if its class was sampled too rarely to be measured. */
    static @Nullable SiteLayout of(RecordedRun run, Shapes shapes, Site site) {
        SampleTable samples = run.recording().samples();
        int[] group = run.sites().samples(site.number());
        int sample = group[group.length / 2];
        long size = samples.size(sample);
        long padding = shapes.paddingBytes(sample);
        if (padding < 0) {
            return null;
        }
        TypeLayout fields = shapes.layout(sample);
        String which = fields == null
                ? "One of its arrays"
                : "A " + Words.briefType(site.key().type());
        SiteLayout layout = new SiteLayout(which + ": " + Units.count(size, "byte"), new ArrayList<>());
        layout.addUpTo(shapes.headerBytes(sample), fields == null ? "header and length" : "header");
        if (fields == null) {
            layout.addUpTo(size - padding, "elements");
        } else {
            fields.fields().stream()
                    .sorted(Comparator.comparingInt(TypeLayout.Field::offset))
                    .limit(MOST_FIELDS)
                    .forEach(field -> {
                        layout.addUpTo(field.offset(), "padding");
                        layout.addUpTo(
                                (long) field.offset() + field.bytes(),
                                Words.briefType(field.type()) + " " + field.name());
                    });
        }
        layout.addUpTo(size, fields != null && fields.fields().size() > MOST_FIELDS ? "more fields" : "padding");
        return layout;
    }

    private void addUpTo(long end, String name) {
        Part last = parts.isEmpty() ? new Part(0, 0, "") : parts.get(parts.size() - 1);
        long start = last.offset() + last.bytes();
        if (end > start) {
            parts.add(new Part(start, end - start, name));
        }
    }
}
