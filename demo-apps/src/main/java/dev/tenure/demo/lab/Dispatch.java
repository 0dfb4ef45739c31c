package dev.tenure.demo.lab;

/**
 * The compiler chooses among overloads, by the declared types of the arguments. The JVM chooses among overrides, by the
 * class of the receiver.
 *
 * <p>Each of the last classes adds an overload that suits a {@code char} better than all that it inherits.
 */
public final class Dispatch {
    static class Animal {
        String name() {
            return "Animal";
        }
    }

    static class Cat extends Animal {
        @Override
        String name() {
            return "Cat";
        }
    }

    static String greet(Animal animal) {
        return "Animal";
    }

    static String greet(Cat cat) {
        return "Cat";
    }

    static class Varargs {
        static String take(char... c) {
            return "varargs";
        }
    }

    static class Inheritance extends Varargs {
        static String take(Object c) {
            return "Object";
        }
    }

    static class Boxing extends Inheritance {
        static String take(Character c) {
            return "Character";
        }
    }

    static class Widening extends Boxing {
        static String take(long c) {
            return "long";
        }
    }

    static class Exact extends Widening {
        static String take(char c) {
            return "char";
        }
    }

    public static void main(String[] args) {
        Animal cat = new Cat();
        Report.say("overload", greet(cat));
        Report.say("override", cat.name());
        char c = 'c';
        Report.say(
                "preference",
                String.join(
                        ", ", Exact.take(c), Widening.take(c), Boxing.take(c), Inheritance.take(c), Varargs.take(c)));
    }
}
