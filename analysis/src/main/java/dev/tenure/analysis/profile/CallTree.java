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
 * A profile as a tree of bounded size, in columns. The stacks with the smallest share of every measure end where
 * they leave the larger ones, so every total stays exact.
 *
 * @param parents each node's parent, or -1
 * @param labels each node's index in {@code names}
 * @param types the indexes of the names that are types, and not frames
 * @param measures each node's own bytes
 */
public record CallTree(
        List<String> names, int[] parents, int[] labels, List<Integer> types, Map<Measure, long[]> measures) {
    public static final String SMALL = "[smaller stacks]";

    /** Its six numbers, and those of the node for smaller stacks that it may get. */
    private static final int NODE_CHARACTERS = 50;

    private record Node(int parent, int label) {}

    /** The limit is on the size of the tree as text, roughly. */
    public static CallTree of(StackProfile profile, int mostCharacters) {
        long characters = 0;
        Map<String, Integer> names = new LinkedHashMap<>();
        Map<Node, Integer> nodes = new LinkedHashMap<>();
        TreeSet<Integer> types = new TreeSet<>();
        List<StackProfile.Row> rows = largestFirst(profile.rows());
        List<Integer> leaves = new ArrayList<>();
        for (StackProfile.Row row : rows) {
            boolean full = characters + (long) nodes.size() * NODE_CHARACTERS > mostCharacters;
            int at = -1;
            int label = -1;
            for (String name : row.origin().path()) {
                boolean cut = full && !nodes.containsKey(new Node(at, names.getOrDefault(name, -1)));
                characters += cut || names.containsKey(name) ? 0 : name.length();
                label = names.computeIfAbsent(cut ? SMALL : name, key -> names.size());
                at = nodes.computeIfAbsent(new Node(at, label), key -> nodes.size());
                if (cut) {
                    break;
                }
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
