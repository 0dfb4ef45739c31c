package dev.tenure.cli.inspect;

import dev.tenure.analysis.Units;
import dev.tenure.cli.text.Table;
import dev.tenure.cli.text.Text;
import dev.tenure.inspector.status.Beans;

/** The agent's part of a status, as text. */
final class BeansText {
    private static final int THREADS = 5;

    private BeansText() {}

    static void write(Beans beans, Text text) {
        text.heading("From the agent");
        Table memory = new Table("", ">", "");
        beans.poolsAfterGc()
                .forEach(pool -> memory.row(pool.name(), Units.bytes(pool.usedBytes()), "after its last collection"));
        beans.buffers()
                .forEach(pool -> memory.row(
                        "Buffers, " + pool.name(),
                        Units.bytes(pool.usedBytes()),
                        "in " + Units.count(pool.count(), "buffer")));
        for (Beans.CollectorBean bean : beans.collectors()) {
            memory.row(
                    bean.name(),
                    Units.millis((double) bean.millis()),
                    bean.concurrent()
                            ? "concurrent, in " + Units.count(bean.count(), "cycle")
                            : "in " + Units.count(bean.count(), "pause"));
        }
        Table threads = new Table("Thread", ">Allocated");
        beans.threads().stream()
                .limit(THREADS)
                .forEach(thread -> threads.row(thread.name(), Units.bytes(thread.allocatedBytes())));
        text.table(memory).gap().table(threads);
    }
}
