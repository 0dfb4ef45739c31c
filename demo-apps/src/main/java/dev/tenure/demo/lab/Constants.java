package dev.tenure.demo.lab;

/**
 * The compiler copies a constant's value into the constant pool of the class that reads it, which then never touches
 * the class that declared it. That is also why a changed constant needs its readers compiled again.
 */
public final class Constants {
    private static boolean initialised;

    static final class Settings {
        static final int LITERAL = 42;
        static final int COMPUTED = Integer.parseInt("42");

        static {
            initialised = true;
        }
    }

    public static void main(String[] args) {
        Report.say("literal", Settings.LITERAL);
        Report.say("initialised by the literal", initialised);
        Report.say("computed", Settings.COMPUTED);
        Report.say("initialised by the computed value", initialised);
    }
}
