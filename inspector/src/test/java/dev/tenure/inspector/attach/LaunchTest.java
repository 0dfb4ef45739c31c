package dev.tenure.inspector.attach;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LaunchTest {
    private static final Map<String, String> FILES = Map.of(
            "args",
            "# -XX:+Commented\n-XX:+InFile -cp \"a b\"\napp.Main",
            "loop",
            "@loop -Xmx1g",
            "escaped",
            "-Dkey=\"a\\\"b secret\" -Dlong=\"" + "x".repeat(100_000) + "\\\n secret\"",
            "unclosed",
            "-Dkey=it's secret\n-Xmx1g");

    private static Launch parse(String command, String... environment) {
        return Launch.parse(
                List.of(command.split(" ", -1)), List.of(environment), name -> FILES.getOrDefault(name, ""));
    }

    @ParameterizedTest
    @CsvSource({
        "java -cp lib app.Main secret, app.Main",
        "java -jar -Xmx1g app.jar secret, app.jar",
        "java -p mods --module=app/app.Main secret, app/app.Main",
        "java @args secret, app.Main",
        "java @loop app.Main secret, app.Main",
        "java @escaped app.Main secret, app.Main",
        "java @unclosed app.Main secret, app.Main",
        "java @deleted secret, ''"
    })
    void findsTheMainClassAndNeverAnArgument(String command, String main) {
        assertThat(parse(command).main()).isEqualTo(main);
    }

    @Test
    void theLastMentionOfASwitchWins() {
        Launch launch = parse("java -XX:-A -XX:-B @args -XX:+C", "JAVA_TOOL_OPTIONS=-XX:+A", "_JAVA_OPTIONS=-XX:+B");

        assertThat(List.of("A", "B", "C", "InFile", "Commented"))
                .filteredOn(launch::enables)
                .containsExactly("B", "InFile");
    }

    @Property(tries = 200, seed = "1")
    void argumentsStayArguments(@ForAll List<String> arguments) {
        List<String> command = new ArrayList<>(List.of("java", "-Xss1m", "Main"));
        command.addAll(arguments);

        assertThat(Launch.parse(command, List.of(), name -> ""))
                .isEqualTo(new Launch(List.of(new Launch.Option("-Xss1m", false)), "Main", arguments));
    }

    @ParameterizedTest
    @CsvSource({
        "Main, com.shop.Main, true",
        "com.shop.Main, com.shop.Main, true",
        "ain, com.shop.Main, false",
        "app, /srv/app.jar, true",
        "app.jar, /srv/app.jar, true",
        "jar, /srv/app.jar, false",
        "'', '', false"
    })
    void matchesWholeNamesOnly(String name, String main, boolean matches) {
        assertThat(Jvms.names(name, main)).isEqualTo(matches);
    }
}
