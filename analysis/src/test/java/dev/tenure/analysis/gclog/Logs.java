package dev.tenure.analysis.gclog;

import dev.tenure.analysis.history.GcEvent;
import dev.tenure.analysis.summary.GcSummary;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Logs small enough to work by hand. */
final class Logs {
    /**
     * Eden is 8,000 KB and a survivor space 1,000 KB. Allocated: 4 x 8,000 KB. Promoted: 1,500 by overflow, then 400
     * under a lowered threshold. Paused: 10 + 4 + 1 + 25 = 40 ms of 4 s.
     */
    static final String UNIFIED = """
            [0.004s][info][gc] Using Serial
            [0.004s][info][gc,init] Heap Max Capacity: 30M
            [0.990s][info][gc,start] GC(0) Pause Young (Allocation Failure)
            [1.000s][info][gc,heap] GC(0) DefNew: 8000K(9000K)->1000K(9000K) Eden: 8000K(8000K)->0K(8000K) From: 0K(1000K)->1000K(1000K)
            [1.000s][info][gc,heap] GC(0) Tenured: 0K(20000K)->1500K(20000K)
            [1.000s][info][gc] GC(0) Pause Young (Allocation Failure) 7M->2M(28M) 10.000ms
            [2.000s][info][gc,heap] GC(1) DefNew: 9000K(9000K)->300K(9000K) Eden: 8000K(8000K)->0K(8000K) From: 1000K(1000K)->300K(1000K)
            [2.000s][info][gc,heap] GC(1) Tenured: 1500K(20000K)->1900K(20000K)
            [2.000s][info][gc] GC(1) Pause Young (Allocation Failure) 10M->2M(28M) 4.000ms
            [3.000s][info][gc,heap] GC(2) DefNew: 8300K(9000K)->300K(9000K) Eden: 8000K(8000K)->0K(8000K) From: 300K(1000K)->300K(1000K)
            [3.000s][info][gc,heap] GC(2) Tenured: 1900K(20000K)->1900K(20000K)
            [3.000s][info][gc] GC(2) Pause Young (Allocation Failure) 9M->2M(28M) 1.000ms
            [4.000s][info][gc,heap] GC(3) DefNew: 8300K(9000K)->0K(9000K) Eden: 8000K(8000K)->0K(8000K) From: 300K(1000K)->0K(1000K)
            [4.000s][info][gc,heap] GC(3) Tenured: 1900K(20000K)->800K(20000K)
            [4.000s][info][gc] GC(3) Pause Full (System.gc()) 9M->0M(28M) 25.000ms
            """;

    /** The same run, as JDK 8 writes it. */
    static final String LEGACY = """
            OpenJDK 64-Bit Server VM (25.472-b08) for linux-amd64 JRE (1.8.0_472-b08), built on Oct  4 2025 15:59:40
            CommandLine flags: -XX:MaxHeapSize=31457280 -XX:+PrintGCDetails -XX:+UseSerialGC
            0.990: [GC (Allocation Failure) 0.990: [DefNew
            : 8000K->1000K(9000K), 0.0099000 secs] 8000K->2500K(29000K), 0.0100000 secs] [Times: user=0.01 sys=0.00, real=0.01 secs]
            1.996: [GC (Allocation Failure) 1.996: [DefNew: 9000K->300K(9000K), 0.0039000 secs] 10500K->2200K(29000K), 0.0040000 secs]
            2.999: [GC (Allocation Failure) 2.999: [DefNew: 8300K->300K(9000K), 0.0009000 secs] 10200K->2200K(29000K), 0.0010000 secs]
            3.975: [Full GC (System.gc()) 3.975: [Tenured: 1900K->800K(20000K), 0.0249000 secs] 10200K->800K(29000K), [Metaspace: 2740K->2740K(1056768K)], 0.0250000 secs]
            """;

    private Logs() {}

    static GcSummary summary(String log) {
        return read(log.getBytes(StandardCharsets.UTF_8), new ArrayList<>());
    }

    static List<GcEvent> events(String log) {
        List<GcEvent> events = new ArrayList<>();
        read(log.getBytes(StandardCharsets.UTF_8), events);
        return events;
    }

    static GcSummary read(byte[] log, List<GcEvent> events) {
        try {
            Path file = Files.write(Files.createTempFile("gc", ".log"), log);
            try {
                return GcLog.read(List.of(file), events::add);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
