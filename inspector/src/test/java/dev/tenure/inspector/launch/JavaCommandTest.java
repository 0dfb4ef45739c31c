package dev.tenure.inspector.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JavaCommandTest {
    @ParameterizedTest
    @CsvSource({
        "java -Xmx1g Main -Xmx2g, java, -Xmx1g, Main -Xmx2g",
        "env A=1 /opt/bin/java -cp lib @more Main, env A=1 /opt/bin/java, -cp lib @more, Main",
        "java.exe -ea -jar app.jar java, java.exe, -ea, -jar app.jar java",
        "java -p mods -m app/app.Main, java, -p mods, -m app/app.Main",
        "java -cp, java, -cp, ''"
    })
    void splitsACommandIntoItsParts(String command, String launcher, String options, String program) {
        assertThat(JavaCommand.parse(words(command)))
                .contains(new JavaCommand(words(launcher), words(options), words(program)));
    }

    @Test
    void aScriptIsNoJavaCommand() {
        assertThat(JavaCommand.parse(words("./run-java --fast"))).isEmpty();
    }

    @Test
    void addedOptionsComeBeforeTheCommandsOwn() {
        assertThat(JavaCommand.parse(words("nice java -ea Main")).orElseThrow().withFirst(List.of("-Xmx1g")))
                .isEqualTo(words("nice java -Xmx1g -ea Main"));
    }

    private static List<String> words(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" ", -1));
    }
}
