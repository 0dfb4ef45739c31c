package dev.tenure.analysis.gclog;

import dev.tenure.recording.InputFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Names the files that people have in place of a GC log. */
final class OtherFormats {
    private static final int HEAD_BYTES = 160;

    private record Format(String start, String whatAndRemedy) {}

    private static final List<Format> FORMATS = List.of(
            new Format("PK\\x03\\x04", "a zip archive. If it holds a recording or a GC log, unpack it."),
            new Format("\\xfd7zXZ", "compressed with xz. Unpack it with xz -d."),
            new Format("\\x28\\xb5\\x2f\\xfd", "compressed with zstd. Unpack it with zstd -d."),
            new Format("BZh\\d1AY", "compressed with bzip2. Unpack it with bzip2 -d."),
            new Format("JAVA PROFILE 1", "a heap dump. Give a recording or a GC log."),
            new Format("FLR\\x00", "a JFR file, and no GC log. Give one kind at a time."),
            new Format(
                    "#\\s+# There is insufficient memory",
                    "the crash report of a JVM that the system refused native memory. Lower -Xmx, or give it more memory;"
                            + " the report's first lines say which request failed."),
            new Format(
                    "#\\s+# A fatal error has been detected",
                    "the crash report of a JVM, and no GC log. Its first lines name the error; give that JVM's GC log instead."));

    private OtherFormats() {}

    /** A pipe is not looked into, as it can be read only once. */
    static void refuse(Path file) {
        if (!Files.isRegularFile(file)) {
            return;
        }
        try (InputStream in = InputFiles.open(file)) {
            String head = new String(in.readNBytes(HEAD_BYTES), StandardCharsets.ISO_8859_1);
            for (Format format : FORMATS) {
                if (Pattern.compile(format.start()).matcher(head).lookingAt()) {
                    throw new GcLogException(file + " is " + format.whatAndRemedy());
                }
            }
        } catch (IOException e) {
            // Reading the log will fail too, and say why.
        }
    }
}
