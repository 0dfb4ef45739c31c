package dev.tenure.programs.edges;

import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;

/** Chooses IPv4 in {@code main} and says what it got. For each line of input, it says how many direct buffers exist. */
public final class Networked {
    private Networked() {}

    public static void main(String[] args) throws IOException {
        System.setProperty("java.net.preferIPv4Stack", "true");
        try (ServerSocketChannel socket = ServerSocketChannel.open().bind(null)) {
            System.out.println("listens on " + ((InetSocketAddress) socket.getLocalAddress()).getAddress());
        }
        for (int read = System.in.read(); read >= 0; read = System.in.read()) {
            for (BufferPoolMXBean pool : ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class)) {
                if (read == '\n' && pool.getName().equals("direct")) {
                    System.out.println("direct buffers: " + pool.getCount());
                }
            }
        }
    }
}
