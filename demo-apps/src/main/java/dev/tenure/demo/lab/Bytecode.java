package dev.tenure.demo.lab;

/**
 * Methods to read rather than run. The compiler fixes each frame's shape: its numbered slots for variables, and the
 * operand stack through which all arithmetic passes. It also picks one of five instructions for each call.
 *
 * <p>Compile with {@code javac -g} and read with {@code javap -v -p}, or with {@code tenure frames}.
 */
public final class Bytecode implements Runnable {
    static void fiveParameters(int i, long l, float f, Object o, byte b) {}

    void smallTypes(char c, short s, boolean z) {}

    void twoLongs() {
        long first = 1;
        long second = 2;
    }

    void twoLongsOneScoped() {
        {
            long first = 1;
            first++;
        }
        long second = 2;
    }

    static int add(int a, int b) {
        int sum = a + b;
        return sum;
    }

    void calls(Runnable task) {
        new Object();
        super.hashCode();
        privateMethod();
        finalMethod();
        add(1, 2);
        task.run();
    }

    private void privateMethod() {}

    final void finalMethod() {}

    @Override
    public void run() {}

    public static void main(String[] args) {
        new Bytecode().calls(new Bytecode());
        Report.say("2 + 3", add(2, 3));
    }
}
