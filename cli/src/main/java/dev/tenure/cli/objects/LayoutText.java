package dev.tenure.cli.objects;

import dev.tenure.analysis.Units;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.inspector.layout.ObjectLayout;
import dev.tenure.inspector.layout.ObjectLayout.Field;
import dev.tenure.inspector.layout.Setting;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Layouts as text. */
final class LayoutText {
    private LayoutText() {}

    static void single(Text text, ObjectLayout layout) {
        text.paragraph(answer(layout)).gap();
        Table table = new Table(">Offset", ">Bytes", "Type", "Holds");
        for (ObjectLayout.Part part : layout.parts()) {
            table.row(part.offset(), part.bytes(), part.type(), part.description());
        }
        text.table(table)
                .paragraph("A reference takes " + layout.referenceBytes() + " bytes, and objects are aligned to "
                        + layout.alignment() + ". What the references point to is not counted.");
        if (!layout.sized()) {
            text.paragraph("The size is where the last field ends, aligned: the class is abstract or not initialised, "
                    + "so no instance was made.");
        }
    }

    static void comparison(Text text, List<Setting> settings, int feature) {
        ObjectLayout first = settings.get(0).layout();
        text.paragraph(answer(first)).gap();
        Table table =
                new Table(Stream.concat(Stream.of("Bytes"), settings.stream().map(setting -> ">" + setting.name()))
                        .toArray(String[]::new));
        row(table, "Instance", settings, ObjectLayout::instanceBytes);
        row(table, "  header", settings, ObjectLayout::headerBytes);
        row(table, "  fields", settings, ObjectLayout::fieldBytes);
        row(table, "  padding", settings, ObjectLayout::paddingBytes);
        for (Field field : first.fields()) {
            row(table, "Offset of " + field.name(), settings, layout -> offsetOf(field, layout));
        }
        text.table(table).gap();
        for (Setting setting : settings.subList(1, settings.size())) {
            text.bullet(setting.name() + ": " + String.join(" ", setting.flags()));
        }
        if (settings.stream().noneMatch(setting -> setting.name().endsWith("headers"))) {
            text.bullet("JDK " + feature + " has no compact headers. To see them, name a JDK 25 with --java.");
        }
    }

    private static String answer(ObjectLayout layout) {
        return layout.type() + " takes " + Units.count(layout.instanceBytes(), "byte") + ", measured on JDK "
                + layout.javaVersion() + ": " + layout.headerBytes() + " of header, " + Units.count(layout.fieldBytes())
                + (layout.array() ? " of elements and " : " of fields and ") + layout.paddingBytes() + " of padding.";
    }

    private static void row(Table table, String title, List<Setting> settings, Function<ObjectLayout, Object> cell) {
        table.row(Stream.concat(
                        Stream.of(title), settings.stream().map(Setting::layout).map(cell))
                .toArray());
    }

    private static long offsetOf(Field field, ObjectLayout layout) {
        return layout.fields().stream()
                .filter(other ->
                        other.name().equals(field.name()) && other.declaredIn().equals(field.declaredIn()))
                .findFirst()
                .orElseThrow()
                .offset();
    }
}
