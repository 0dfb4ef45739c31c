package dev.tenure.cli;

import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** The subcommands, in the order of the help. Only the one asked for is loaded, as reflection on all is slow. */
public final class Commands {
    private record Entry(String name, String className) {
        Class<?> load() {
            try {
                return Class.forName("dev.tenure.cli." + className);
            } catch (ClassNotFoundException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private static final List<Entry> ALL = List.of(
            new Entry("demo", "record.DemoCommand"),
            // Record
            new Entry("record", "record.RecordCommand"),
            new Entry("agent-path", "record.AgentPathCommand"),
            // Understand
            new Entry("explain", "understand.ExplainCommand"),
            new Entry("sites", "understand.SitesCommand"),
            new Entry("leaks", "leaks.LeaksCommand"),
            new Entry("calls", "calls.CallsCommand"),
            new Entry("diff", "diff.DiffCommand"),
            new Entry("report", "report.ReportCommand"),
            new Entry("export", "export.ExportCommand"),
            // Predict
            new Entry("whatif", "predict.WhatIfCommand"),
            new Entry("tune", "predict.TuneCommand"),
            // Inspect
            new Entry("ps", "inspect.PsCommand"),
            new Entry("status", "inspect.StatusCommand"),
            new Entry("top", "inspect.TopCommand"),
            new Entry("threads", "inspect.ThreadsCommand"),
            new Entry("classes", "inspect.ClassesCommand"),
            new Entry("strings", "inspect.StringsCommand"),
            new Entry("jcmd", "inspect.JcmdCommand"),
            new Entry("check", "learn.CheckCommand"),
            new Entry("layout", "objects.LayoutCommand"),
            new Entry("footprint", "objects.FootprintCommand"),
            new Entry("frames", "objects.FramesCommand"),
            // Learn
            new Entry("lab", "learn.LabCommand"));

    private Commands() {}

    /** The whole command tree, for those who document it. */
    public static CommandLine all() {
        CommandLine root = new CommandLine(RootCommand.class);
        addTo(root, new String[0]);
        return root;
    }

    static void addTo(CommandLine root, String[] args) {
        Entry named = named(args);
        for (Entry entry : named == null ? ALL : List.of(named)) {
            root.addSubcommand(entry.name(), entry.load());
        }
    }

    private static @Nullable Entry named(String[] args) {
        for (Entry entry : ALL) {
            if (args.length > 0 && entry.name().equals(args[0])) {
                return entry;
            }
        }
        return null;
    }
}
