package dev.tenure.cli;

import dev.tenure.cli.text.Text;
import java.util.Timer;
import java.util.TimerTask;

/** Says on stderr what is going on, once work has taken over two seconds. */
public final class Progress implements AutoCloseable {
    private static final long QUIET_MILLIS = 2_000;
    private static final long REFRESH_MILLIS = 250;

    private final Timer timer = new Timer("progress", true);
    private String activity;
    private String shown = "";
    private boolean closed;

    public Progress(String activity) {
        this.activity = activity;
        // A log gets a line now and then; a terminal gets one line, rewritten.
        long period = Text.onTerminal() ? REFRESH_MILLIS : 5 * QUIET_MILLIS;
        timer.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        show();
                    }
                },
                QUIET_MILLIS,
                period);
    }

    public synchronized void update(String activity) {
        this.activity = activity;
    }

    private synchronized void show() {
        if (!closed && !shown.equals(activity)) {
            shown = activity;
            String line = Text.printable(activity) + "...";
            System.err.print(Text.onTerminal() ? "\r" + line + "\u001b[K" : line + System.lineSeparator());
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        timer.cancel();
        if (!shown.isEmpty() && Text.onTerminal()) {
            System.err.print("\r\u001b[K");
        }
    }
}
