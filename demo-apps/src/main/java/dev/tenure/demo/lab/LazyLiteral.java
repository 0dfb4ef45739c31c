package dev.tenure.demo.lab;

/**
 * A literal is only bytes in the constant pool until the instruction that names it first runs. Then the JVM looks it up
 * in the string table, and adds it if it is not there.
 *
 * <p>{@code s.intern() == s} shows that no equal string was in the table before.
 */
public final class LazyLiteral {
    public static void main(String[] args) {
        String early = built("first", "-literal");
        Report.say("absent before it runs", early.intern() == early);
        Report.say("resolves to the interned string", "first-literal" == early);

        String literal = second();
        String late = built("second", "-literal");
        Report.say("present after it runs", late.intern() == literal && late != literal);
        Report.say("one object each time", second() == literal);
    }

    private static String second() {
        return "second-literal";
    }

    private static String built(String start, String end) {
        return new StringBuilder(start).append(end).toString();
    }
}
