package dev.tenure.agent.jvm;

import com.sun.management.internal.GarbageCollectorExtImpl;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.reflect.Method;

/**
 * Has the JVM send one collector's notifications. Switching needs no memory: in a full heap each notification fails
 * after a collection of its own, which brings the next notification, until they are switched off.
 */
final class NotificationSwitch {
    private final GarbageCollectorExtImpl bean;
    private final Method enable;
    private final Object[] arguments;
    private boolean warm;
    private boolean released;

    NotificationSwitch(GarbageCollectorMXBean bean) {
        this.bean = (GarbageCollectorExtImpl) bean;
        arguments = new Object[] {bean, false};
        try {
            enable = bean.getClass()
                    .getDeclaredMethod(
                            "setNotificationEnabled", com.sun.management.GarbageCollectorMXBean.class, boolean.class);
            enable.setAccessible(true);
        } catch (NoSuchMethodException e) {
            throw missing(e);
        }
    }

    /** The JDK switches them off when the application removes its last listener, so this is repeated. */
    synchronized void keepOn() {
        // JDK 17 generates a class for a reflected method at its sixteenth call, which must not be the last one.
        for (int calls = warm ? 1 : 16; calls > 0 && !released; calls--) {
            set(true);
        }
        warm = true;
    }

    /** For good. They stay on if the application has a listener of its own. */
    synchronized void release() {
        if (!released) {
            set(bean.hasListeners());
            released = true;
        }
    }

    private void set(boolean on) {
        arguments[1] = on;
        try {
            enable.invoke(bean, arguments);
        } catch (ReflectiveOperationException e) {
            throw missing(e);
        }
    }

    private LinkageError missing(ReflectiveOperationException cause) {
        return new LinkageError("no notifications from " + bean.getName(), cause);
    }
}
