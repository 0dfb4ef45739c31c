package dev.tenure.cli.leaks;

import dev.tenure.analysis.RecordedRun;
import dev.tenure.analysis.history.Source;
import dev.tenure.analysis.jfr.Jfr;
import dev.tenure.analysis.jfr.OldObjects;
import dev.tenure.analysis.leaks.Finding;
import dev.tenure.analysis.leaks.Leaks;
import dev.tenure.analysis.leaks.Verdict;
import dev.tenure.cli.Inputs;
import dev.tenure.cli.Output;
import dev.tenure.cli.Progress;
import dev.tenure.cli.history.Histories;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Says whether the heap, class loaders, direct buffers or threads leak, and where.",
        footer = {
            "%nExample:",
            "  tenure record --census -o app.tenure -- java -jar app.jar",
            "  tenure leaks app.tenure"
        })
final class LeaksCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "Recordings: of several JVMs, or the files of a rotation. Or a GC log or a JFR file.")
    private List<Path> files = List.of();

    @Option(names = "--top", paramLabel = "N", description = "How many of each to show. Default: 5. JSON has them all.")
    private int top = 5;

    @Option(names = "--fail", description = "Exit with code 3 if there is a suspect.")
    private boolean fail;

    @Mixin
    private Output output = new Output();

    private record Document(
            Verdict verdict,
            int oldCollections,
            List<Map<String, Object>> suspects,
            List<Map<String, Object>> unproven,
            List<Map<String, Object>> cleared,
            List<OldObjectsJson> oldObjects) {}

    private record OldObjectsJson(String type, List<String> stack, int samples, double share) {
        static OldObjectsJson of(OldObjects.Group group) {
            return new OldObjectsJson(
                    group.key().type(),
                    group.stack().stream().map(Object::toString).toList(),
                    group.samples(),
                    group.share());
        }
    }

    @Override
    public Integer call() {
        List<Judged> jvms = Inputs.sourceOf(files) == Source.RECORDING
                ? judgeRecordings()
                : List.of(Judged.of(
                        files.get(0).toString(), Histories.read(files, Set.of(Jfr.Extra.OLD_OBJECTS), event -> {})));
        Verdict verdict = jvms.get(0).leaks().verdict();
        output.print(
                () -> new Document(
                        verdict,
                        jvms.stream()
                                .mapToInt(jvm -> jvm.leaks().oldCollections())
                                .sum(),
                        json(jvms, Verdict.LEAK),
                        json(jvms, Verdict.NOT_ENOUGH_EVIDENCE),
                        json(jvms, Verdict.NO_LEAK),
                        jvms.get(0).oldObjects().stream()
                                .map(OldObjectsJson::of)
                                .toList()),
                text -> new LeaksText(text, Math.max(1, top)).write(jvms));
        return fail && verdict == Verdict.LEAK ? 3 : 0;
    }

    private List<Judged> judgeRecordings() {
        try (Progress progress = new Progress("Reading " + files.get(0))) {
            return RecordedRun.readAll(files)
                    .map(run -> {
                        progress.update("Judging " + run.recording().name());
                        return Judged.of(run);
                    })
                    .sorted(Comparator.comparing(jvm -> jvm.leaks().verdict()))
                    .toList();
        }
    }

    private static List<Map<String, Object>> json(List<Judged> jvms, Verdict verdict) {
        return jvms.stream()
                .flatMap(jvm -> jvm.json().stream())
                .filter(entry -> entry.getKey().reason().verdict() == verdict)
                .sorted(Map.Entry.<Finding, Map<String, Object>>comparingByKey(Leaks.WORST_FIRST))
                .map(Map.Entry::getValue)
                .toList();
    }
}
