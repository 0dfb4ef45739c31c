package dev.tenure.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Pins the whole text of the commands that read a recording or a GC log. Each page is also written to {@code target/rendered}, from
 * where an intended change is copied to {@code src/test/resources/rendered}.
 */
class RenderingTest {
    private static final String RECORDINGS = "target/test-classes/recordings/";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "explain | explain version-2.tenure",
                "explain-version-1 | explain version-1.tenure",
                "explain-gc | explain version-2.tenure --gc 9",
                "explain-log | explain src/test/resources/logs/g1.txt",
                "explain-log-gc | explain src/test/resources/logs/g1.txt --gc 3",
                "sites | sites version-2.tenure",
                "sites-stacks | sites version-2.tenure --by promoted --stacks --top 2",
                "leaks | leaks version-2.tenure",
                "check | check version-2.tenure",
                "whatif | whatif version-2.tenure -- -Xmx256m",
                "whatif-sweep | whatif version-2.tenure --sweep -Xmx=16m,96m,256m",
                "tune | tune version-2.tenure --goal throughput"
            })
    void printsThePinnedPage(String page, String command) throws IOException {
        String printed =
                printedBy(command.replace("version-", RECORDINGS + "version-").split(" ", -1));
        Files.writeString(Files.createDirectories(Path.of("target/rendered")).resolve(page + ".txt"), printed);

        assertThat(printed).isEqualTo(Files.readString(Path.of("src/test/resources/rendered", page + ".txt")));
    }

    private static String printedBy(String... arguments) {
        PrintStream original = System.out;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        System.setOut(new PrintStream(printed, true, UTF_8));
        try {
            assertThat(Tenure.run(arguments)).isZero();
        } finally {
            System.setOut(original);
        }
        return printed.toString(UTF_8);
    }
}
