package dev.tenure.analysis.profile;

import dev.tenure.analysis.site.Measure;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * A profile as a tree of bounded size, in columns. The stacks with the smallest share of every measure are merged
 * into one, so totals stay exact.
 *
 * @param parents each node's parent, or -1
 * @param labels each node's index in {@code names}
 * @param types the indexes of the names that are types, and not frames
 * @param measures each node's own bytes
 */
public record CallTree(
        List<String> names, int[] parents, int[] labels, List<Integer> types, Map<Measure, long[]> measures) {
    public static final String SMALL = "[smaller stacks]";

    private record Node(int parent, int label) {}

    public static CallTree of(StackProfile profile, int mostNodes) {
        Map<String, Integer> names = new LinkedHashMap<>();
        Map<Node, Integer> nodes = new LinkedHashMap<>();
        TreeSet<Integer> types = new TreeSet<>();
        List<StackProfile.Row> rows = largestFirst(profile.rows());
        List<Integer> leaves = new ArrayList<>();
        for (StackProfile.Row row : rows) {
            boolean fits = nodes.size() < mostNodes;
            int at = -1;
            int label = -1;
            for (String name : fits ? row.origin().path() : List.of(SMALL)) {
                label = names.computeIfAbsent(name, key -> names.size());
                at = nodes.computeIfAbsent(new Node(at, label), key -> nodes.size());
            }
            types.add(label);
            leaves.add(at);
        }
        Map<Measure, long[]> measures = new EnumMap<>(Measure.class);
        for (Measure measure : Measure.values()) {
            long[] own = new long[nodes.size()];
            for (int i = 0; i < rows.size(); i++) {
                own[leaves.get(i)] += rows.get(i).bytes(measure);
            }
            measures.put(measure, own);
        }
        return new CallTree(
                List.copyOf(names.keySet()),
                nodes.keySet().stream().mapToInt(Node::parent).toArray(),
                nodes.keySet().stream().mapToInt(Node::label).toArray(),
                List.copyOf(types),
                measures);
    }

    private static List<StackProfile.Row> largestFirst(List<StackProfile.Row> rows) {
        double[] totals = new double[Measure.values().length];
        rows.forEach(row -> Arrays.setAll(totals, i -> totals[i] + row.estimates()[i]));
        List<StackProfile.Row> sorted = new ArrayList<>(rows);
        sorted.sort(Comparator.comparingDouble(row -> {
            double share = 0;
            for (int i = 0; i < totals.length; i++) {
                share = Math.max(share, row.estimates()[i] / Math.max(1, totals[i]));
            }
            return -share;
        }));
        return sorted;
    }
}
