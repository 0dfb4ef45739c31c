package dev.tenure.cli.report;

import dev.tenure.analysis.diagnosis.Diagnosis;
import dev.tenure.cli.history.ProblemsText;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the template shows, in reading order. All of it is text, which the template escapes. */
record Page(
        String title,
        List<String> facts,
        String headline,
        List<String> verdict,
        List<Advice> advice,
        List<Tile> tiles,
        List<String> caveats,
        List<Section> sections) {

    record Advice(String heading, String reason, String command) {}

    record Tile(String label, String value, String note) {}

    /**
     * @param id also names the script that draws its view
     * @param link its name in the navigation
     * @param view the data for that script, if it has one
     */
    record Section(
            String id,
            String link,
            String title,
            List<String> paragraphs,
            List<Grid> grids,
            @Nullable Object view) {

        static Section drawn(String id, String link, String title, String about, Object view) {
            return new Section(id, link, title, List.of(about), List.of(), view);
        }

        /** None if the verdict has said it all. */
        static List<Section> problems(Diagnosis diagnosis) {
            List<String> others = ProblemsText.others(diagnosis);
            return others.isEmpty()
                    ? List.of()
                    : List.of(
                            new Section("problems", "Problems", "Problems, the worst first", others, List.of(), null));
        }

        static Section tabled(String id, String link, String title, String about, List<Grid> grids) {
            return new Section(id, link, title, List.of(about), grids, null);
        }
    }
}
