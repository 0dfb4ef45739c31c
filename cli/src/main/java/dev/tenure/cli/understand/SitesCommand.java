package dev.tenure.cli.understand;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.explain.Coverage;
import dev.tenure.analysis.history.Source;
import dev.tenure.analysis.site.Escapes;
import dev.tenure.analysis.site.Measure;
import dev.tenure.analysis.site.SampleFilter;
import dev.tenure.analysis.site.SiteSums;
import dev.tenure.cli.CommandFailure;
import dev.tenure.cli.DurationConverter;
import dev.tenure.cli.Inputs;
import dev.tenure.cli.Output;
import dev.tenure.cli.Progress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Lists allocation sites, with their stacks and lifetimes.",
        footer = "%nExample:%n  tenure sites app.tenure --by promoted --package com.acme --from 30s --stacks")
final class SitesCommand implements Runnable {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "Recordings of one JVM or several, which are added up; or a JFR file.")
    private List<Path> files = List.of();

    @Option(
            names = "--by",
            paramLabel = "MEASURE",
            description = "allocated (the default), promoted, live, or eliminated (after record --sampler probes).")
    private Measure by = Measure.ALLOCATED;

    @Option(
            names = "--package",
            paramLabel = "NAME",
            description = "Only what was allocated under this package or class, anywhere in the stack.")
    private List<String> packages = new ArrayList<>();

    @Option(names = "--thread", paramLabel = "NAME", description = "Only what this thread allocated; * is any text.")
    private List<String> threads = new ArrayList<>();

    @Option(
            names = "--from",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "Only what was allocated from this far into the recording.")
    private @Nullable Duration from;

    @Option(
            names = "--to",
            paramLabel = "TIME",
            converter = DurationConverter.class,
            description = "Only what was allocated before that.")
    private @Nullable Duration to;

    @Option(names = "--top", paramLabel = "N", description = "How many sites to show. Default: 15. JSON has them all.")
    private int top = 15;

    @Option(names = "--stacks", description = "Show each site's heaviest stack.")
    private boolean stacks;

    @Mixin
    private Output output = new Output();

    private record Document(List<SiteJson> sites, List<EscapesText.Json> escapes) {}

    @Override
    public void run() {
        if (from != null && to != null && from.compareTo(to) >= 0) {
            throw new CommandFailure("--from is not before --to, which leaves no time. Swap them.");
        }
        SampleFilter filter = new SampleFilter(packages, threads, from, to);
        if (Inputs.sourceOf(files) == Source.LOG) {
            Inputs.refuseLog(files, "sites", "Try 'tenure explain' on it, or make a recording with 'tenure record'.");
        }
        List<String> notes = new ArrayList<>();
        Escapes escapes = new Escapes();
        SiteSums sums;
        try (Progress progress = new Progress("Reading " + files.get(0))) {
            sums = SiteSums.of(
                    Inputs.samples(files).peek(run -> {
                        Inputs.requireProbesFor(by, run);
                        notes.addAll(notes(run));
                        if (by == Measure.ELIMINATED) {
                            escapes.add(run, filter.on(run.recording()));
                        }
                    }),
                    by,
                    filter);
        }
        output.print(
                () -> new Document(
                        SiteJson.of(sums),
                        escapes.ranked().stream().map(EscapesText.Json::of).toList()),
                text -> new SitesText(files, sums, escapes.ranked(), notes, text)
                        .write(top, stacks, !filter.equals(SampleFilter.ALL)));
    }

    private List<String> notes(RecordedRun run) {
        String which = files.size() == 1 ? "" : run.recording().name() + ": ";
        List<String> notes = new ArrayList<>(Notes.of(run, Coverage.of(run)));
        if (by == Measure.LIVE && run.hasLifetimes() && !run.sawOldCollection()) {
            notes.add(
                    "Old was never collected, so all that got there counts as live. Record with --census to see what died in it.");
        }
        return notes.stream().map(note -> which + note).toList();
    }
}
