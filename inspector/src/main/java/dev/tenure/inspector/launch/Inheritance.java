package dev.tenure.inspector.launch;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the launcher was given, and a launched program would have had without Tenure. This JVM's own environment will not
 * do: the shell drops variables such as {@code db-url} and sets others, and the launcher takes out the Java options.
 *
 * @param environment the entries {@code NAME=VALUE}, with one character for each byte
 * @param descriptors those that were open, beside input, output and error
 */
record Inheritance(List<String> environment, List<Integer> descriptors) {
    /** Empty if Tenure was started without its launcher. */
    static Optional<Inheritance> fromLauncher() {
        String descriptors = System.getenv("TENURE_DESCRIPTORS");
        if (descriptors == null) {
            return Optional.empty();
        }
        StringBuilder encoded = new StringBuilder();
        for (int part = 0; System.getenv("TENURE_ENVIRONMENT_" + part) != null; part++) {
            encoded.append(System.getenv("TENURE_ENVIRONMENT_" + part));
        }
        List<String> entries = words(new String(Base64.getDecoder().decode(encoded.toString()), ISO_8859_1), "\0");
        return Optional.of(new Inheritance(
                entries, words(descriptors, " ").stream().map(Integer::valueOf).toList()));
    }

    private static List<String> words(String text, String separator) {
        List<String> words = new ArrayList<>(List.of(text.split(separator, -1)));
        words.removeIf(String::isEmpty);
        return words;
    }

    /** A {@code ProcessBuilder} closes all descriptors but three, and can spell only what the locale can. */
    boolean fitsProcessBuilder() {
        return descriptors.isEmpty() && String.join("", environment).chars().allMatch(character -> character < 128);
    }

    void replace(Map<String, String> variables) {
        variables.clear();
        for (String entry : environment) {
            String[] sides = new String(entry.getBytes(ISO_8859_1), systemCharset()).split("=", 2);
            if (sides.length == 2) {
                variables.put(sides[0], sides[1]);
            }
        }
    }

    /** The one in which the JVM read its arguments. */
    static Charset systemCharset() {
        return Charset.forName(
                System.getProperty("sun.jnu.encoding", Charset.defaultCharset().name()));
    }
}
