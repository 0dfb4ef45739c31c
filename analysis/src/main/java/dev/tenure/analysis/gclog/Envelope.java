package dev.tenure.analysis.gclog;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Undoes what a container runtime or a log service does to a line. A plain prefix can stay, as the parsers search within
 * the line.
 */
final class Envelope {
    private Envelope() {}

    static String open(String line) {
        String text = line.indexOf('"') < 0 ? line : Wrappers.unquote(line);
        return (text.indexOf('\u001b') < 0
                        ? text
                        : Wrappers.COLOUR.matcher(text).replaceAll(""))
                .stripTrailing();
    }

    /** Apart, so that a plain log loads none of it. */
    private static final class Wrappers {
        static final Pattern COLOUR = Pattern.compile("\u001b\\[[0-9;]*m");

        /** The keys of Docker, journald, Google Cloud, CloudWatch and Loki. */
        static final Pattern KEY = Pattern.compile("\"(log|MESSAGE|textPayload|message|line)\" ?: ?(?=\")");

        /** A quoted cell of CSV that begins with decorators, a stamp or a message of the collector's. */
        static final Pattern CELL = Pattern.compile("(?:^|[,;\t])\"( *(?:\\[|GC\\(|Using |[-+:.,\\dT]+: )[^\"]*)\"");

        static final JsonFactory JSON = new JsonFactory();

        static String unquote(String line) {
            Matcher key = KEY.matcher(line);
            if (!key.find()) {
                Matcher cell = CELL.matcher(line);
                return cell.find() ? cell.group(1) : line;
            }
            String name = key.group(1);
            int value = key.end();
            if (line.startsWith("[{")
                    && line.contains("GC(")
                    && key.find()
                    && key.group(1).equals(name)) {
                throw new GcLogException(
                        "this is a JSON array on one line. Give one entry on each line, as in <(jq -r '.[]." + name
                                + "' FILE).");
            }
            try (JsonParser parser = JSON.createParser(line.substring(value))) {
                parser.nextToken();
                return parser.getText();
            } catch (IOException cut) {
                return line;
            }
        }
    }
}
