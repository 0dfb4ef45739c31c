package dev.tenure.agent.classes;

import dev.tenure.agent.probe.TenureProbe;
import dev.tenure.recording.event.LoaderCount;
import java.lang.instrument.ClassFileTransformer;
import java.lang.ref.WeakReference;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Counts the application's class loaders, which no MXBean does. More classes may be a start-up; more loaders of one
 * type after each collection are a leak. It changes no class.
 */
public final class LoaderWatch implements ClassFileTransformer {
    private static final ClassLoader AGENT = LoaderWatch.class.getClassLoader();

    /** Equal by its loader's identity, so that none of the loader's own code runs. */
    private static final class Key extends WeakReference<ClassLoader> {
        final int hash;
        final String type;

        Key(ClassLoader loader) {
            super(loader);
            hash = System.identityHashCode(loader);
            type = loader.getClass().getName();
        }

        @Override
        public int hashCode() {
            return hash;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Key key && (key == this || (!refersTo(null) && key.refersTo(get())));
        }
    }

    private final Map<Key, Boolean> loaders = new ConcurrentHashMap<>();
    private final Map<String, String> examples = new ConcurrentHashMap<>();
    private Map<String, Integer> reported = Map.of();

    public LoaderWatch() {
        // Loads the class now, and not inside the loading of another.
        loaders.remove(new Key(AGENT));
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public byte @Nullable [] transform(
            @Nullable ClassLoader loader,
            @Nullable String name,
            @Nullable Class<?> redefined,
            @Nullable ProtectionDomain domain,
            byte[] classFile) {
        // The JDK's internal loaders are the built-in ones, and one for each method that reflection has made fast.
        if (loader != null
                && loader != AGENT
                && redefined == null
                && !loader.getClass().getName().startsWith("jdk.internal.")) {
            int muted = TenureProbe.mute();
            try {
                Key key = new Key(loader);
                if (loaders.putIfAbsent(key, true) == null) {
                    examples.put(key.type, name == null ? "" : name);
                }
            } finally {
                TenureProbe.unmute(muted);
            }
        }
        return null;
    }

    /** The counts that have changed since the last call. */
    public List<LoaderCount> changes(long millis) {
        Map<String, Integer> alive = new HashMap<>();
        for (String type : reported.keySet()) {
            alive.put(type, 0);
        }
        for (Iterator<Key> keys = loaders.keySet().iterator(); keys.hasNext(); ) {
            Key key = keys.next();
            if (key.refersTo(null)) {
                keys.remove();
            } else {
                alive.put(key.type, alive.getOrDefault(key.type, 0) + 1);
            }
        }
        List<LoaderCount> changes = new ArrayList<>();
        for (Map.Entry<String, Integer> count : alive.entrySet()) {
            if (!count.getValue().equals(reported.get(count.getKey()))) {
                String example = examples.getOrDefault(count.getKey(), "").replace('/', '.');
                changes.add(new LoaderCount(millis, count.getKey(), count.getValue(), example));
            }
        }
        reported = alive;
        return changes;
    }
}
