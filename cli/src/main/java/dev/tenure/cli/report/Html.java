package dev.tenure.cli.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.jr.ob.JSON;
import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Writes a page as one file, with its styles, scripts and data inside. */
final class Html {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/";
    private static final List<String> SCRIPTS =
            List.of("common", "charts", "timeline", "flame", "sites", "replay", "whatif");

    private Html() {}

    static void write(Page page, OutputStream out) throws IOException {
        StringBuilder script = new StringBuilder("/* uPlot: " + resource(UPLOT + "LICENSE") + " */\n");
        script.append(resource(UPLOT + "dist/uPlot.iife.min.js"));
        for (String name : SCRIPTS) {
            script.append('\n').append(resource(name + ".js"));
        }
        Map<String, Object> context = Map.of(
                "page", page,
                "style", resource(UPLOT + "dist/uPlot.min.css") + resource("page.css"),
                "data", data(page),
                "script", script.toString(),
                "scriptHash", hash(script.toString()));
        out.write(Mustache.compiler()
                .compile(resource("page.mustache"))
                .execute(context)
                .getBytes(UTF_8));
    }

    private static String data(Page page) throws IOException {
        Map<String, Object> views = new LinkedHashMap<>();
        page.sections().forEach(section -> views.put(section.id(), section.view()));
        // Within a script element, only "<" can end it or start a comment.
        return JSON.std
                .with(JSON.Feature.FORCE_REFLECTION_ACCESS)
                .asString(views)
                .replace("<", "\\u003c");
    }

    /** The page's policy lets this script run, and nothing else. */
    private static String hash(String script) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(script.getBytes(UTF_8));
            return "sha256-" + Base64.getEncoder().encodeToString(digest);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Html.class.getResourceAsStream(name), name)) {
            // A browser drops carriage returns before it checks the hash.
            return new String(in.readAllBytes(), UTF_8).replace("\r", "");
        }
    }
}
