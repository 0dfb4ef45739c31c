package dev.tenure.programs.share;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.InputStream;
import java.util.function.Supplier;

/** Fills old from a class and a thread whose names look like markup and like a spreadsheet's formula. */
public final class OddNames {
    public static final String NAME = "=<!--<script><img src=x onerror=alert(1)>\",&'";

    public static final long KEPT_BYTES = 200L << 20;
    private static final int BLOCK_BYTES = 2_048;
    static volatile Object sink;

    public static final class Template implements Supplier<Object> {
        @Override
        public Object get() {
            // With its header, a block.
            return new byte[BLOCK_BYTES - 16];
        }
    }

    private OddNames() {}

    @SuppressWarnings("unchecked")
    public static void main(String[] args) throws Exception {
        byte[] renamed;
        try (InputStream in = OddNames.class.getResourceAsStream("OddNames$Template.class")) {
            String internalName = Template.class.getName().replace('.', '/');
            String file = new String(in.readAllBytes(), ISO_8859_1);
            renamed = file.replace((char) internalName.length() + internalName, (char) NAME.length() + NAME)
                    .getBytes(ISO_8859_1);
        }
        Class<?> odd = new ClassLoader() {
            Class<?> define() {
                return defineClass(NAME, renamed, 0, renamed.length);
            }
        }.define();
        Supplier<Object> blocks = (Supplier<Object>) odd.getConstructor().newInstance();
        Thread.currentThread().setName("</script><b>main");
        Object[] kept = new Object[6_000];
        for (int i = 0; i < KEPT_BYTES / BLOCK_BYTES; i++) {
            kept[i % kept.length] = blocks.get();
            sink = new long[254];
        }
    }
}
