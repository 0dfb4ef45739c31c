package dev.tenure.lab;

import dev.tenure.lab.bench.Exhibit;
import dev.tenure.lab.bench.Verdict;
import java.util.List;

/**
 * A claim tried under one setting.
 *
 * @param setting what sets it apart from the claim's own; empty for that
 */
public record Trial(
        String setting, Verdict verdict, String observed, List<List<String>> commands, List<Exhibit> exhibits) {}
