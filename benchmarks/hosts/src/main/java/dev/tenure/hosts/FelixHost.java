package dev.tenure.hosts;

import java.nio.file.Path;
import java.util.Map;
import org.apache.felix.framework.FrameworkFactory;
import org.osgi.framework.Bundle;
import org.osgi.framework.launch.Framework;

/** Runs the job from an OSGi bundle that imports nothing, so its loader sees only {@code java.*}. */
public final class FelixHost {
    private FelixHost() {}

    public static void main(String[] args) throws Exception {
        Framework felix = new FrameworkFactory()
                .newFramework(
                        Map.of("org.osgi.framework.storage", "felix-cache", "felix.bootdelegation.implicit", "false"));
        felix.start();
        Bundle bundle =
                felix.getBundleContext().installBundle(Path.of(args[0]).toUri().toString());
        bundle.start();
        bundle.loadClass("dev.tenure.hosts.Job")
                .getMethod("main", String[].class)
                .invoke(null, (Object) args);
        felix.stop();
        felix.waitForStop(0);
    }
}
