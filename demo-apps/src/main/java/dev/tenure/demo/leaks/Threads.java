package dev.tenure.demo.leaks;

import java.util.Timer;
import java.util.TimerTask;

/**
 * A running thread is a root: it is never collected, and neither is its stack. Here each job starts a timer, and with
 * it a thread, which a task still to come keeps waiting. The fix cancels the timer when the job ends.
 *
 * <p>Expect a thread leak.
 */
public final class Threads {
    private static final long DAY_MILLIS = 24 * 60 * 60 * 1000L;

    private Threads() {}

    private static final class Timeout extends TimerTask {
        @Override
        public void run() {
            System.out.println("The job took too long.");
        }
    }

    public static void main(String[] args) throws Exception {
        Service service = new Service(args);
        service.serve(200, job -> {
            Timer watchdog = new Timer("watchdog-" + job, true);
            watchdog.schedule(new Timeout(), DAY_MILLIS);
            if (service.fixed) {
                watchdog.cancel();
            }
        });
    }
}
