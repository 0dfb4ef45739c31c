package dev.tenure.agent.jvm;

import dev.tenure.recording.event.Usage;
import java.util.ArrayList;
import java.util.List;
import jdk.internal.access.SharedSecrets;
import jdk.internal.misc.Unsafe;
import jdk.internal.misc.VM;

/**
 * The pools of direct and mapped buffers. Their MXBeans would initialise the JDK's file channel, which fixes {@code
 * java.net.preferIPv4Stack} before the application can choose it. Until something else has done that, nothing is mapped.
 */
final class BufferPools {
    private static final Class<?> FILE_CHANNEL = Class.forName(Object.class.getModule(), "sun.nio.ch.FileChannelImpl");
    private static final List<String> MAPPED = List.of("mapped", "mapped - 'non-volatile memory'");

    private BufferPools() {}

    static List<Usage.Buffers> read() {
        List<Usage.Buffers> pools = new ArrayList<>();
        if (FILE_CHANNEL != null && Unsafe.getUnsafe().shouldBeInitialized(FILE_CHANNEL)) {
            pools.add(read(SharedSecrets.getJavaNioAccess().getDirectBufferPool()));
            for (String name : MAPPED) {
                pools.add(new Usage.Buffers(name, 0, 0));
            }
        } else {
            for (VM.BufferPool pool : VM.getBufferPools()) {
                pools.add(read(pool));
            }
        }
        return pools;
    }

    private static Usage.Buffers read(VM.BufferPool pool) {
        return new Usage.Buffers(pool.getName(), pool.getCount(), pool.getMemoryUsed());
    }
}
