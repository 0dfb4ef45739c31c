package dev.tenure.agent.jvmti;

import dev.tenure.agent.OwnJar;
import dev.tenure.agent.Unavailable;
import dev.tenure.protocol.Places;
import dev.tenure.recording.OutputFile;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.instrument.Instrumentation;
import java.lang.module.ModuleDescriptor;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.security.AllPermission;
import java.security.Permissions;
import java.security.ProtectionDomain;
import java.security.SecureClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import jdk.internal.misc.Unsafe;
import jdk.internal.module.Modules;
import org.jspecify.annotations.Nullable;

/** Loads jffi's native library, once in a JVM's life, into a class loader that holds nothing of the agent. */
public final class NativeLibrary {
    private static final String BINDING = "dev.tenure.agent.jvmti.Foreign";
    private static final String JFFI_PACKAGE = "com.kenai.jffi";
    private static final String JFFI_BINDING = JFFI_PACKAGE + ".Foreign";

    private NativeLibrary() {}

    /** The recording's file, if there is one, lies in one more directory from which the library may be loaded. */
    public static TenureNative load(Instrumentation instrumentation, @Nullable String recording) throws Unavailable {
        TenureNative loaded = TenureNative.loaded;
        if (loaded == null) {
            try {
                loaded = loadFromAny(directories(recording), library(), binding(instrumentation));
            } catch (ReflectiveOperationException | LinkageError e) {
                throw new Unavailable("this JVM does not let the agent load its native library (" + e + ")");
            }
            TenureNative.loaded = loaded;
        }
        if (loaded.environment == 0) {
            throw new Unavailable("this JVM has no JVMTI");
        }
        return loaded;
    }

    private static byte[] library() throws Unavailable {
        String system = System.getProperty("os.name").split(" ", 2)[0];
        String cpu = System.getProperty("os.arch").replace("amd64", "x86_64");
        byte[] library = OwnJar.resource("dev/tenure/shaded/jffi/jni/"
                + switch (system) {
                    case "Mac" -> "Darwin/libjffi-1.2.jnilib";
                    case "Windows" -> cpu + "-Windows/jffi-1.2.dll";
                    default -> cpu + "-" + system + "/libjffi-1.2.so";
                });
        if (library == null) {
            throw new Unavailable("the agent has no native library for " + system + " on " + cpu);
        }
        return library;
    }

    /** In a container, any of them may be read-only or mounted noexec. */
    private static List<File> directories(@Nullable String recording) {
        List<File> directories = new ArrayList<>();
        directories.add(new File(Places.temporaryDirectory()));
        directories.add(new File(System.getProperty("java.io.tmpdir")));
        if (recording != null) {
            directories.add(new File(recording).getAbsoluteFile().getParentFile());
        }
        directories.add(new File("/var/tmp"));
        directories.add(new File("/dev/shm"));
        directories.add(new File(System.getProperty("user.dir")));
        return directories;
    }

    private static TenureNative loadFromAny(List<File> directories, byte[] library, Constructor<?> binding)
            throws Unavailable, ReflectiveOperationException {
        Throwable first = null;
        for (File parent : directories) {
            try {
                return loadFrom(parent, library, binding);
            } catch (IOException e) {
                first = first == null ? e : first;
            } catch (InvocationTargetException e) {
                first = first == null ? e.getCause() : first;
            }
        }
        throw new Unavailable("the agent found no directory in which it may write and load its native library (" + first
                + "); name one with -Djava.io.tmpdir");
    }

    /** Through a directory of its own, so that no other user can swap the file before it is loaded. */
    private static TenureNative loadFrom(File parent, byte[] library, Constructor<?> binding)
            throws IOException, ReflectiveOperationException {
        File directory = OutputFile.privateDirectory(parent.toPath().toAbsolutePath());
        File file = new File(directory, System.mapLibraryName("jffi"));
        try {
            try (OutputStream out = new FileOutputStream(file)) {
                out.write(library);
            }
            return (TenureNative) binding.newInstance(file.getPath());
        } finally {
            file.delete();
            directory.delete();
        }
    }

    /** It gets a named module, so that native access can be enabled for it and not for the application too. */
    private static Constructor<?> binding(Instrumentation instrumentation) throws ReflectiveOperationException {
        // Of a class of the JDK, as one of ours would keep the agent's loader from being collected.
        Constructor<?> newLoader = SecureClassLoader.class.getDeclaredConstructor(ClassLoader.class);
        newLoader.setAccessible(true);
        ClassLoader loader = (ClassLoader) newLoader.newInstance((ClassLoader) null);
        Module module = Modules.defineModule(
                loader,
                ModuleDescriptor.newOpenModule("dev.tenure.jffi")
                        .packages(Set.of(JFFI_PACKAGE))
                        .build(),
                null);
        Module base = Object.class.getModule();
        Modules.addReads(module, base);
        instrumentation.redefineModule(
                base,
                Set.of(),
                Map.of(TenureNative.class.getPackageName(), Set.of(module)),
                Map.of(),
                Set.of(),
                Map.of());
        Modules.addExportsToAllUnnamed(module, JFFI_PACKAGE);
        if (Runtime.version().feature() >= 24) {
            Method enable = Module.class.getDeclaredMethod("implAddEnableNativeAccess");
            enable.setAccessible(true);
            enable.invoke(module);
        }

        Permissions all = new Permissions();
        all.add(new AllPermission());
        byte[] classFile = OwnJar.withConstant(
                OwnJar.classFile(BINDING), BINDING.replace('.', '/'), JFFI_BINDING.replace('.', '/'));
        return Unsafe.getUnsafe()
                .defineClass(JFFI_BINDING, classFile, 0, classFile.length, loader, new ProtectionDomain(null, all))
                .getConstructor(String.class);
    }
}
