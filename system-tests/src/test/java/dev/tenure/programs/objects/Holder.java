package dev.tenure.programs.objects;

import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;

/** Holds structures of known size, and calls one method for each byte of its input. */
public final class Holder {
    static final Object[] CATALOG = new Object[1_000];
    static final List<Object> LOADED = new ArrayList<>();
    static final byte[] ELSEWHERE = new byte[1 << 20];
    static Link chain;

    private Holder() {}

    record Link(Link next) {}

    public static final class Twice {}

    static final class Dormant {
        long id;

        static {
            System.out.println("initialised");
        }
    }

    public static final class NeverLoaded {}

    static void serve() {}

    static void knock() {}

    /** Not a method of the main class, whose signatures the launcher loads. */
    static final class Signatures {
        static void takes(NeverLoaded parameter) {}
    }

    public static void main(String[] args) throws IOException, ClassNotFoundException {
        for (int i = 0; i < 100; i++) {
            CATALOG[i] = new String("secret-1".toCharArray());
        }
        CATALOG[100] = new WeakReference<>(ELSEWHERE);
        CATALOG[101] = Thread.currentThread();
        CATALOG[102] = CATALOG;
        for (int i = 0; i < 2_400_000; i++) {
            chain = new Link(chain);
        }
        URL[] code = {Holder.class.getProtectionDomain().getCodeSource().getLocation()};
        LOADED.add(Dormant.class);
        LOADED.add(Signatures.class);
        LOADED.add(new URLClassLoader("first", code, null).loadClass(Holder.class.getName() + "$Twice"));
        LOADED.add(new URLClassLoader("second", code, null).loadClass(Holder.class.getName() + "$Twice"));
        System.out.println("ready");
        for (int read = System.in.read(); read >= 0; read = System.in.read()) {
            if (read == '.') {
                serve();
            } else if (read == '!') {
                knock();
            } else if (read == '?') {
                System.out.println("alive");
            }
        }
    }
}
