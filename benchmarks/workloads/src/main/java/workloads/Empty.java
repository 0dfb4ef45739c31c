package workloads;

/** Does nothing, to show what a tool adds to start-up. */
public final class Empty {
    private Empty() {}

    public static void main(String[] args) {}
}
