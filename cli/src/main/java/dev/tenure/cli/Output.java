package dev.tenure.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.tenure.cli.text.Text;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** The {@code --json} option, and the printing of a result in the form that it chooses. */
public final class Output {
    private static final int SCHEMA = 1;

    @Option(names = "--json", description = "Print one JSON object in place of text.")
    private boolean json;

    public boolean isJson() {
        return json;
    }

    /**
     * Prints a result.
     *
     * @param document a record, whose components become the keys; an enum is written as its {@code toString()}
     */
    public void print(Supplier<? extends Record> document, Consumer<Text> prose) {
        if (json) {
            System.out.println(Json.line(document.get()));
        } else {
            Text text = new Text();
            prose.accept(text);
            text.print();
        }
    }

    /** A record's components by name, for an object that has its keys and more. */
    public static Map<String, Object> keys(Record document) {
        Map<String, Object> keys = new LinkedHashMap<>();
        try {
            for (var component : document.getClass().getRecordComponents()) {
                var accessor = component.getAccessor();
                accessor.setAccessible(true);
                keys.put(component.getName(), accessor.invoke(document));
            }
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
        return keys;
    }

    /** Apart, so that text output does not load Jackson. */
    private static final class Json {
        private static final JSON WRITER = JSON.builder(JsonFactory.builder()
                        .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                        .build())
                .enable(JSON.Feature.WRITE_NULL_PROPERTIES, JSON.Feature.FORCE_REFLECTION_ACCESS)
                .enable(JSON.Feature.WRITE_RECORD_FIELDS_IN_DECLARATION_ORDER)
                .build();

        static String line(Record document) {
            Map<String, Object> keys = new LinkedHashMap<>();
            keys.put("schema", SCHEMA);
            keys.putAll(keys(document));
            try {
                return WRITER.asString(keys);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }
}
