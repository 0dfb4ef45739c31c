package dev.tenure.agent.calls;

import dev.tenure.agent.AgentException;
import dev.tenure.agent.instrument.AllocationTransformer;
import dev.tenure.meter.NearNames;
import dev.tenure.recording.CallPattern;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;

/** Applies the patterns, and remembers enough to say why one matched nothing. */
public final class Matches {
    private static final ClassLoader AGENT = Matches.class.getClassLoader();
    private static final ClassLoader PLATFORM = ClassLoader.getPlatformClassLoader();
    private static final int MAX_NEAR_MISSES = 1_000;

    /** Stands for the count of matching methods in a class that has no file, such as a generated one. */
    private static final int NO_FILE = -1;

    private final List<CallPattern> patterns;
    private final Set<String> matched = ConcurrentHashMap.newKeySet();

    /** By pattern, the other methods of the classes that it matches. */
    private final Map<String, Set<String>> passedOver = new ConcurrentHashMap<>();

    public Matches(List<String> texts) {
        patterns = texts.stream().distinct().map(CallPattern::parse).toList();
        for (CallPattern pattern : patterns) {
            passedOver.put(pattern.text(), ConcurrentHashMap.newKeySet());
        }
    }

    /** The loaded classes that get probes, and that must be retransformed again to lose them. */
    public List<Class<?>> among(Instrumentation instrumentation) {
        List<Class<?>> matching = new ArrayList<>();
        for (Class<?> type : instrumentation.getAllLoadedClasses()) {
            List<CallPattern> applying = forClass(type.getClassLoader(), type.getName());
            if (!applying.isEmpty() && instrumentation.isModifiableClass(type) && mayHaveMatches(type, applying)) {
                matching.add(type);
            }
        }
        return matching;
    }

    /** Retransforming costs a pause and metaspace even if no method matches, as in most classes of a package. */
    private boolean mayHaveMatches(Class<?> type, List<CallPattern> applying) {
        return !AllocationTransformer.isPlain(type.getClassLoader()) || countMatches(type, applying) != 0;
    }

    List<CallPattern> patterns() {
        return patterns;
    }

    @SuppressWarnings("ReferenceEquality")
    List<CallPattern> forClass(@Nullable ClassLoader loader, String name) {
        List<CallPattern> applying = new ArrayList<>(0);
        if (loader != AGENT && !name.startsWith("dev.tenure.agent.") && !name.startsWith("dev.tenure.shaded.")) {
            boolean inJdk = loader == null || loader == PLATFORM || name.startsWith("jdk.");
            for (CallPattern pattern : patterns) {
                if (pattern.matchesClass(name, inJdk)) {
                    applying.add(pattern);
                }
            }
        }
        return applying;
    }

    /** Whether one of a class's patterns matches this method of it. */
    boolean offer(List<CallPattern> applying, String method) {
        boolean any = false;
        for (CallPattern pattern : applying) {
            Set<String> others = passedOver.get(pattern.text());
            if (pattern.matchesMethod(method)) {
                matched.add(pattern.text());
                any = true;
            } else if (others != null && others.size() < MAX_NEAR_MISSES) {
                others.add(method);
            }
        }
        return any;
    }

    /** Refuses patterns that match nothing or too much among the loaded classes, before any class is changed. */
    void check(Class<?>[] loaded, int limit) {
        Set<CallPattern> unchecked = new HashSet<>();
        int methods = 0;
        for (Class<?> type : loaded) {
            List<CallPattern> applying =
                    type.isHidden() || type.isArray() ? List.of() : forClass(type.getClassLoader(), type.getName());
            int count = applying.isEmpty() ? 0 : countMatches(type, applying);
            if (count == NO_FILE) {
                // The transformer needs none, and an idle pattern is reported at the end.
                unchecked.addAll(applying);
            } else if ((methods += count) > limit) {
                throw new AgentException("over " + limit + " methods match. Name fewer classes or methods in --calls.");
            }
        }
        for (CallPattern pattern : patterns) {
            String problem = unchecked.contains(pattern) ? "" : problemWith(pattern, loaded);
            if (!problem.isEmpty()) {
                throw new AgentException(problem);
            }
        }
    }

    /** A bridge only passes the call on, which would count it twice. */
    static boolean isWatchable(int access) {
        return (access & (Opcodes.ACC_ABSTRACT | Opcodes.ACC_NATIVE | Opcodes.ACC_BRIDGE)) == 0;
    }

    /** By the class's file: reflection would load every type in its methods' signatures into the application. */
    private int countMatches(Class<?> type, List<CallPattern> applying) {
        var counter = new ClassVisitor(Opcodes.ASM9) {
            int count;

            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] thrown) {
                count += isWatchable(access) && offer(applying, name) ? 1 : 0;
                return null;
            }
        };
        try {
            byte[] classFile = AllocationTransformer.classFile(type);
            if (classFile != null) {
                new ClassReader(classFile).accept(counter, ClassReader.SKIP_CODE);
                return counter.count;
            }
        } catch (IOException | RuntimeException unreadable) {
            // As if it had none.
        }
        return NO_FILE;
    }

    /** Empty if the pattern has matched a method. */
    String problemWith(CallPattern pattern, Class<?>[] loaded) {
        if (matched.contains(pattern.text())) {
            return "";
        }
        Set<String> others = passedOver.getOrDefault(pattern.text(), Set.of());
        String near;
        if (others.isEmpty()) {
            List<String> names = new ArrayList<>();
            for (Class<?> type : loaded) {
                if (type.getClassLoader() == null || !type.getClassLoader().equals(AGENT)) {
                    names.add(type.getName());
                }
            }
            names.remove(pattern.classGlob());
            near = NearNames.suggestion(pattern.classGlob().replace("*", ""), names);
        } else {
            near = NearNames.suggestion(pattern.methodGlob().replace("*", ""), others);
        }
        return "the pattern " + pattern.text() + " matches no method with code in a loaded class."
                + (near.isEmpty() ? " Write package.Class#method, with the class that implements the method." : near);
    }
}
