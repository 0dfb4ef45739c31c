package dev.tenure.agent.footprint;

import dev.tenure.agent.AgentException;
import dev.tenure.meter.NearNames;
import java.lang.instrument.Instrumentation;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Finds a class among those that are loaded. It never loads one. */
final class LoadedClasses {
    private static final int LISTED = 4;

    /** A class keeps its name once it has been asked for it, and the search holds some lists of all classes. */
    private static final long BYTES_PER_CLASS = 200;

    private static final long LEAST_HEAP = 1 << 20;

    private LoadedClasses() {}

    /** {@code loader} is any part of a loader's description, to choose among classes of one name. */
    static Class<?> named(Instrumentation instrumentation, String typed, String loader) {
        new HeapRoom()
                .require(LEAST_HEAP
                        + BYTES_PER_CLASS
                                * ManagementFactory.getClassLoadingMXBean().getLoadedClassCount());
        List<Class<?>> all = Arrays.<Class<?>>stream(instrumentation.getAllLoadedClasses())
                .filter(type ->
                        !type.isArray() && !LoadedClasses.class.getClassLoader().equals(type.getClassLoader()))
                .toList();
        String wanted = plain(typed.replaceFirst("\\.class$", ""));
        List<Class<?>> named =
                all.stream().filter(type -> isNamed(type, wanted)).toList();
        if (named.isEmpty()) {
            String near =
                    NearNames.suggestion(typed, all.stream().map(Class::getName).toList());
            throw new AgentException("this JVM has loaded no class " + typed + "."
                    + (near.isEmpty() ? " Give its full name, as 'tenure classes' shows it." : near));
        }
        List<Class<?>> chosen = named.stream()
                .filter(type -> describeLoader(type).contains(loader))
                .toList();
        if (chosen.size() == 1) {
            return chosen.get(0);
        }
        if (chosen.stream().map(Class::getName).distinct().count() > 1) {
            throw new AgentException(typed + " stands for " + chosen.size() + " classes. Name one: "
                    + some(chosen.stream().map(Class::getName).toList()));
        }
        throw new AgentException((chosen.isEmpty()
                        ? "no loader of " + typed + " matches " + loader
                        : typed + " is in " + chosen.size() + " class loaders")
                + ". Choose one with --loader: "
                + some(named.stream().map(LoadedClasses::describeLoader).toList()));
    }

    /** A lambda's class may be named without the number and address that end its name. */
    private static boolean isNamed(Class<?> type, String wanted) {
        String name = plain(type.getName());
        return name.equals(wanted)
                || name.equals("java.lang." + wanted)
                || (type.isHidden() && name.startsWith(wanted + ".") && wanted.contains("..Lambda"));
    }

    private static String plain(String name) {
        return name.replace('/', '.').replace('$', '.');
    }

    /** Without its {@code toString}, which is the application's code. */
    private static String describeLoader(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null
                ? "bootstrap"
                : loader.getClass().getSimpleName() + "@" + Integer.toHexString(System.identityHashCode(loader))
                        + (loader.getName() == null ? "" : "(" + loader.getName() + ")");
    }

    private static String some(List<String> names) {
        return names.stream().limit(LISTED).collect(Collectors.joining(", ")) + (names.size() > LISTED ? ", ..." : ".");
    }
}
