package dev.tenure.agent.survival;

import dev.tenure.agent.Unavailable;
import dev.tenure.agent.gc.Collectors;
import dev.tenure.agent.gc.HeapMap;
import dev.tenure.agent.jvm.JvmDescription;
import dev.tenure.agent.jvm.PoolBeans;
import dev.tenure.agent.jvmti.TenureNative;
import dev.tenure.agent.jvmti.WeakHandles;

/** What it takes to follow an object: a weak handle that shows its address, and a map that tells what lies there. */
public record Following(WeakHandles handles, HeapMap heap) {
    /** Tries both on an object of our own. The collector must be one that ages objects. */
    public static Following tried(TenureNative natives, Collectors collectors, PoolBeans pools) throws Unavailable {
        if (JvmDescription.flag("CheckJNICalls").equals("true")) {
            throw new Unavailable("-Xcheck:jni would abort the JVM for the agent's weak handles");
        }
        Following following = new Following(new WeakHandles(natives), HeapMap.read(collectors, pools));
        if (!following.showsAddresses(collectors)) {
            throw new Unavailable("this JVM's weak handles do not hold plain addresses");
        }
        return following;
    }

    private boolean showsAddresses(Collectors collectors) {
        Object object = new Object();
        long handle = handles.to(object);
        if (handle == 0) {
            return false;
        }
        boolean same;
        long pauses;
        do {
            pauses = collectors.pauses();
            same = WeakHandles.address(handle) == heap.address(object);
        } while (pauses != collectors.pauses());
        handles.delete(handle);
        return same;
    }
}
