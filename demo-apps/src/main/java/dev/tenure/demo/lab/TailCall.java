package dev.tenure.demo.lab;

/**
 * A call that is a method's last act could reuse the method's frame, and in Scheme it does. HotSpot keeps every frame:
 * stack traces and security checks count on them.
 *
 * <p>Run with {@code -Xss1m}.
 */
public final class TailCall {
    private static int calls;

    static long sum(int n, long total) {
        calls++;
        return n == 0 ? total : sum(n - 1, total + n);
    }

    static int framesAfter(int tailCalls) {
        return tailCalls == 0 ? new Throwable().getStackTrace().length : framesAfter(tailCalls - 1);
    }

    public static void main(String[] args) {
        Report.say("frames added by 500 tail calls", framesAfter(500) - framesAfter(0));
        try {
            sum(10_000_000, 0);
            Report.say("overflowed", false);
        } catch (StackOverflowError e) {
            Report.say("overflowed", true);
        }
        Report.say("calls", calls);
    }
}
