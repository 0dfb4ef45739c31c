package dev.tenure.demo.leaks;

import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/**
 * An object holds its class, the class its loader, and the loader all of its classes. So one forgotten object keeps a
 * whole deployment in metaspace. Here each redeployment of a plugin leaves its hook registered. The fix takes the hook
 * out when the plugin is undeployed.
 *
 * <p>Expect a class-loader leak, and a heap that hardly grows.
 */
public final class ClassLoaders {
    private static final List<Runnable> HOOKS = new ArrayList<>();

    private ClassLoaders() {}

    /** Loaded anew by each deployment's loader. */
    public static final class Plugin implements Runnable {
        @Override
        public void run() {}
    }

    public static void main(String[] args) throws Exception {
        Service service = new Service(args);
        URL[] code = {ClassLoaders.class.getProtectionDomain().getCodeSource().getLocation()};
        service.serve(1_000, request -> {
            try (URLClassLoader deployment = new URLClassLoader(code, null)) {
                Class<?> plugin = deployment.loadClass(Plugin.class.getName());
                Runnable hook = (Runnable) plugin.getConstructor().newInstance();
                HOOKS.add(hook);
                if (service.fixed) {
                    HOOKS.remove(hook);
                }
            }
        });
        HOOKS.forEach(Runnable::run);
    }
}
