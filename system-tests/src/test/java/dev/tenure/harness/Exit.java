package dev.tenure.harness;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** How a process ended, and what it printed. */
public record Exit(List<String> command, int code, String out, String err) {
    private static final ObjectMapper JSON = new ObjectMapper();

    public Exit succeeded() {
        assertThat(code).as("%s", this).isZero();
        return this;
    }

    /** Checks that it failed with this code and one line on stderr, and returns that line. */
    public String failure(int expectedCode) {
        assertThat(code).as("%s", this).isEqualTo(expectedCode);
        // A slow machine adds lines of progress.
        String message = err.replaceAll("(?m)^[A-Z].*\\.\\.\\.\\R", "");
        assertThat(message).hasLineCount(1);
        return message.strip();
    }

    /** The output of a successful run, as JSON. */
    public JsonNode json() {
        try {
            return JSON.readTree(succeeded().out());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
