package dev.tenure.analysis.gclog;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.regex.Pattern;

/** Undoes what a container runtime does to a line. A plain prefix can stay, as the parsers search within the line. */
final class Envelope {
    private Envelope() {}

    static String open(String line) {
        String text = line.startsWith("{\"log\":") ? Wrappers.dockerJson(line) : line;
        return (text.indexOf('\u001b') < 0
                        ? text
                        : Wrappers.COLOUR.matcher(text).replaceAll(""))
                .stripTrailing();
    }

    /** Apart, so that a plain log loads none of it. */
    private static final class Wrappers {
        static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]*m");
        static final JsonFactory JSON = new JsonFactory();

        static String dockerJson(String line) {
            try (JsonParser parser = JSON.createParser(line)) {
                parser.nextToken();
                parser.nextToken();
                String text = parser.nextTextValue();
                return text == null ? line : text;
            } catch (IOException cut) {
                return line;
            }
        }
    }
}
