package dev.tenure.cli.objects;

import dev.tenure.analysis.Units;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.inspector.layout.Footprint;
import dev.tenure.inspector.layout.Footprint.ClassShare;
import dev.tenure.inspector.layout.Footprint.Strings;

/** The text of {@code footprint}. */
record FootprintText(Text text, Footprint footprint) {

    void write(int top, String pid) {
        if (footprint.objects() == 0 && footprint.stoppedBy() == null) {
            text.paragraph(footprint.field() + " holds nothing: it is null, or a Class.");
            return;
        }
        text.paragraph(footprint.field() + " holds " + (footprint.stoppedBy() == null ? "" : "at least ")
                + Units.bytes(footprint.bytes()) + " in " + Units.count(footprint.objects(), "object") + ", measured."
                + whyShort());
        Table table = new Table(">Bytes", ">Share", ">Objects", ">Empty slots", "Class");
        for (ClassShare share : footprint.classes().stream().limit(top).toList()) {
            table.row(
                    Units.bytes(share.bytes()),
                    Units.percent((double) share.bytes() / footprint.bytes()),
                    Units.count(share.objects()),
                    share.slots() == 0 ? "" : Units.count(share.emptySlots()) + " of " + Units.count(share.slots()),
                    share.type());
        }
        text.gap().table(table).gap();
        waste();
        text.bullet(
                "Other fields may share these objects. Classes, loaders, threads and weak references are not followed.");
        repeated();
        footprint.classes().stream()
                .filter(share -> !share.type().endsWith("[]"))
                .findFirst()
                .ifPresent(share -> text.next("To see one object", "layout", share.type(), "--pid", pid));
    }

    private String whyShort() {
        String limit = footprint.stoppedBy();
        if (limit == null) {
            return "";
        }
        return " The walk stopped short"
                + switch (limit) {
                    case "objects" -> ": raise --max-objects to go further.";
                    case "time" -> ": raise --max-time to go further.";
                    default -> ", as the JVM has too little free heap to go further safely.";
                };
    }

    private void waste() {
        Strings strings = footprint.strings();
        if (strings.duplicates() > 0) {
            text.bullet(Units.count(strings.duplicates()) + " of " + Units.count(strings.count(), "string")
                    + " are duplicates. Interning would save " + Units.bytes(strings.interningSavesBytes())
                    + ", and -XX:+UseStringDeduplication " + Units.bytes(strings.deduplicationSavesBytes()) + "."
                    + (strings.mostRepeated().isEmpty() ? " --contents shows them." : ""));
        }
        if (footprint.emptyBytes() > 0) {
            text.bullet("Empty slots in arrays take " + Units.bytes(footprint.emptyBytes()) + ".");
        }
        if (footprint.unreadableClasses() > 0) {
            text.bullet("The fields of " + footprint.unreadableClasses()
                    + " classes were not followed, as a type that they name is missing.");
        }
    }

    private void repeated() {
        Table table = new Table(">Wasted", ">Duplicates", "String");
        footprint
                .strings()
                .mostRepeated()
                .forEach(each ->
                        table.row(Units.bytes(each.bytes()), Units.count(each.duplicates()), '"' + each.text() + '"'));
        if (!footprint.strings().mostRepeated().isEmpty()) {
            text.gap().table(table);
        }
    }
}
