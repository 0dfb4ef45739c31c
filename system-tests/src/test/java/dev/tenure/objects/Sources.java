package dev.tenure.objects;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.tools.ToolProvider;

/** Compiles the fixtures whose bytecode, line numbers or class file version matter. */
final class Sources {
    private Sources() {}

    /** Returns the directory of the classes. */
    static Path compile(Path directory, String className, String source, String... options) throws IOException {
        Path home = Files.createTempDirectory(directory, className);
        Path file = Files.writeString(home.resolve(className + ".java"), source);
        Path classes = Files.createDirectory(home.resolve("classes"));
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("-nowarn", "-proc:none", "-d", classes.toString(), file.toString()));
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new)))
                .isZero();
        return classes;
    }
}
