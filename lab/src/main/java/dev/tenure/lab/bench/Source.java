package dev.tenure.lab.bench;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** An experiment's program as one file that compiles alone: the lesson, and then the helpers that it uses. */
public final class Source {
    static final String PACKAGE = "dev.tenure.demo.lab";

    private static final Pattern USE = Pattern.compile("\\b([A-Z]\\w+)\\.");

    private Source() {}

    public static String of(Path demoApps, String program) {
        try (FileSystem jar = FileSystems.newFileSystem(demoApps)) {
            Path directory = jar.getPath(PACKAGE.replace('.', '/'));
            List<String> names = new ArrayList<>(List.of(program));
            Set<String> imports = new TreeSet<>();
            List<String> classes = new ArrayList<>();
            for (int i = 0; i < names.size(); i++) {
                String text = Files.readString(directory.resolve(names.get(i) + ".java"));
                text.lines().filter(line -> line.startsWith("import ")).forEach(imports::add);
                classes.add(text.replaceAll("(?m)^(package|import) .*\\R+", ""));
                USE.matcher(text)
                        .results()
                        .map(use -> use.group(1))
                        .filter(name -> !names.contains(name) && Files.exists(directory.resolve(name + ".java")))
                        .forEachOrdered(names::add);
            }
            return (String.join("\n", imports) + "\n\n" + String.join("\n", classes)).stripLeading();
        } catch (IOException e) {
            throw new ExperimentFailure(demoApps + " has no source of " + program + ". Build Tenure again.", e);
        }
    }
}
