package dev.tenure.cli.learn;

import dev.tenure.analysis.Units;
import dev.tenure.check.Check;
import dev.tenure.check.Comparison;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A check: what is going wrong, the three columns, and why they differ. */
final class CheckText {
    private CheckText() {}

    static void write(Check check, Text text) {
        int problems = check.problems().size();
        text.paragraph(check.collector() + (check.jdk() == null ? "" : " on JDK " + check.jdk())
                + (check.flags().isEmpty() ? "" : ", with " + String.join(" ", check.flags())) + ". "
                + (problems > 0
                        ? Units.count(problems, "problem") + ":"
                        : check.hasCollected()
                                ? "Nothing was seen to go wrong." + blindSpots(check)
                                : "Its flags show no problem, and there is no collection to judge by."));
        check.problems().forEach(problem -> text.bullet(problem.finding() + " " + problem.remedy()));

        List<String> reasons = check.comparisons().stream()
                .map(Comparison::reason)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        Table table = new Table("", ">Textbook", ">HotSpot's rules", ">Measured", "Why");
        for (Comparison row : check.comparisons()) {
            table.row(
                    row.name().title(),
                    figure(row, row.textbook()),
                    figure(row, row.rules()),
                    figure(row, row.jvm()),
                    row.reason() == null ? "" : "(" + (reasons.indexOf(row.reason()) + 1) + ")");
        }
        text.gap().table(table).gap();
        for (int i = 0; i < reasons.size(); i++) {
            String number = "(" + (i + 1) + ") ";
            text.wrapped(number, " ".repeat(number.length()), reasons.get(i));
        }
        check.notes().forEach(text::paragraph);
    }

    private static String blindSpots(Check check) {
        return check.blindSpots().isEmpty()
                ? ""
                : " This source may miss " + String.join(", or ", check.blindSpots()) + ".";
    }

    private static String figure(Comparison row, @Nullable Long figure) {
        if (figure == null) {
            return "-";
        }
        return switch (row.unit()) {
            // Rounded to gigabytes, sizes that differ would look alike.
            case BYTES -> figure >= 1 << 30 ? Units.count(figure >> 20) + " MB" : Units.bytes(figure);
            case AGE -> figure.toString();
            case PERCENT -> figure + "%";
        };
    }
}
