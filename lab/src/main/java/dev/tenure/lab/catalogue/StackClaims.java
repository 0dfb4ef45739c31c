package dev.tenure.lab.catalogue;

import dev.tenure.inspector.frames.MethodFrame;
import dev.tenure.lab.bench.Bench;
import dev.tenure.lab.bench.Observation;
import dev.tenure.lab.bench.Run;
import java.util.List;
import java.util.stream.Stream;

final class StackClaims {
    private StackClaims() {}

    static List<Claim> all() {
        return List.of(
                new Claim("stack-depth-xss", "Recursion goes deeper with a larger -Xss; the default is 1 MB.")
                        .run("StackDepth", "-Xint")
                        .predicts("The depth grows from -Xss256k to 1m to 2m.")
                        .judge(StackClaims::depthByStackSize)
                        .further(bench -> Observation.words(
                                "The default is %s KB.", bench.run().text("stack KB")))
                        .rule("""
                                A thread reserves its whole stack when it starts. Some of it is guard pages and room for
                                native code, and the rest holds frames of a fixed size."""),
                new Claim(
                                "stack-depth-frame-size",
                                "A method with many variables overflows the stack after fewer calls.")
                        .run("StackDepth", "-Xint -Xss1m")
                        .predicts("A method with 13 long variables overflows much sooner than one with none.")
                        .judge(StackClaims::depthByLocals)
                        .further(bench -> Observation.words(
                                "From the class file, frames predicts %,d and %,d when interpreted.",
                                bench.frame("bare", "").maxDepth(),
                                bench.frame("withLocals", "").maxDepth()))
                        .onlyWhen("the method is interpreted")
                        .side("interpreted", "-Xint")
                        .side("compiled", "-Xmixed -Xbatch")
                        .rule("""
                                An interpreted frame has a fixed part and 8 bytes for each slot. A compiled frame holds
                                only the values that are needed after a call."""),
                new Claim(
                                "slot-numbering-reuse",
                                "Slot 0 is for 'this', only 64-bit values need two, and a free slot is used again.")
                        .run("Bytecode", "")
                        .predicts(
                                "Parameters (int, long, float, Object, byte) sit in slots 0, 1, 3, 4 and 5. An instance"
                                        + " method with (char, short, boolean) has 4. Two longs need 5, or 3 if the first is scoped.")
                        .judge(StackClaims::slots)
                        .rule("""
                                The compiler numbers the slots and writes their count into the class file. It hands a slot
                                out again when its variable's scope ends."""),
                new Claim("operand-stack", "Bytecode computes on an operand stack, whose height javac works out.")
                        .run("Bytecode", "")
                        .predicts("'int sum = a + b' is two loads, an add and a store, on a stack of 2.")
                        .judge(StackClaims::operandStack)
                        .rule("""
                                Bytecode has no registers. The class file gives each method's greatest stack height, and
                                the verifier holds the code to it. Compiled code uses registers instead."""),
                new Claim(
                                "stale-slot",
                                "An array stays alive out of scope, until its slot is nulled, reused or popped.")
                        .run("StaleSlot", "")
                        .predicts(
                                "In scope: kept. Nulled: freed. Out of scope: kept. Slot reused: freed. Returned: freed.")
                        .judge(StackClaims::staleSlot)
                        .further(bench -> Observation.words(
                                "In outOfScope, frames finds %d stale slot.",
                                bench.frame("outOfScope", "").staleSlots().size()))
                        .onlyWhen("the method is interpreted")
                        .side("interpreted", "-Xint")
                        .side(
                                "compiled",
                                "-Xcomp -XX:CompileCommand=quiet -XX:CompileCommand=compileonly,*StaleSlot::*")
                        .rule("""
                                Scopes exist only in source code. In an interpreted frame, a slot that holds a reference
                                is a root. In compiled code a reference is a root only until its last use."""),
                new Claim("tail-recursion", "A method that calls itself as its last step never deepens the stack.")
                        .run("TailCall", "-Xss1m")
                        .predicts("Ten million tail calls finish, and add no frames.")
                        .judge(StackClaims::tailCalls)
                        .further(bench -> Observation.words(
                                "For the interpreter, frames predicts a depth of %,d.",
                                bench.frame("sum", "").maxDepth()))
                        .rule("Neither javac nor HotSpot removes tail calls. Write a loop."));
    }

    private static Observation depthByStackSize(Bench bench) {
        long small = bench.run("-Xss256k").number("bare depth");
        long usual = bench.run("-Xss1m").number("bare depth");
        long large = bench.run("-Xss2m").number("bare depth");
        return Observation.of(
                small < usual && usual < large,
                "%,d, %,d and %,d calls deep. For 1m, frames predicts %,d.",
                small,
                usual,
                large,
                bench.frame("bare", "-Xss1m").maxDepth());
    }

    private static Observation depthByLocals(Bench bench) {
        Run run = bench.run();
        long bare = run.number("bare depth");
        long withLocals = run.number("depth with 13 longs");
        return Observation.of(
                withLocals < 0.8 * bare, "%,d calls deep with none, %,d with 13 longs.", bare, withLocals);
    }

    private static Observation slots(Bench bench) {
        List<Integer> five = bench.compiledFrame("fiveParameters").locals().stream()
                .map(MethodFrame.Local::slot)
                .toList();
        int small = bench.compiledFrame("smallTypes").localSlots();
        int longs = bench.compiledFrame("twoLongs").localSlots();
        int scoped = bench.compiledFrame("twoLongsOneScoped").localSlots();
        return Observation.of(
                five.equals(List.of(0, 1, 3, 4, 5)) && small == 4 && longs == 5 && scoped == 3,
                "This JDK's javac gave slots %s; %d slots; and %d against %d.",
                five,
                small,
                longs,
                scoped);
    }

    private static Observation operandStack(Bench bench) {
        MethodFrame add = bench.compiledFrame("add");
        List<String> code = add.instructions().stream()
                .limit(4)
                .map(instruction -> instruction.text().replaceFirst(" .*", ""))
                .toList();
        return Observation.of(
                code.equals(List.of("iload", "iload", "iadd", "istore")) && add.operandSlots() == 2,
                "This JDK's javac gave %s, with a stack of %d and %d local slots.",
                String.join(", ", code),
                add.operandSlots(),
                add.localSlots());
    }

    private static Observation staleSlot(Bench bench) {
        List<String> fates = Stream.of("in scope", "nulled", "out of scope", "slot reused", "returned")
                .map(bench.run()::text)
                .toList();
        return Observation.of(
                fates.equals(List.of("kept", "freed", "kept", "freed", "freed")),
                "In that order: %s.",
                String.join(", ", fates));
    }

    private static Observation tailCalls(Bench bench) {
        Run run = bench.run();
        long added = run.number("frames added by 500 tail calls");
        return Observation.of(
                !run.yes("overflowed") && added == 0,
                "%s after %,d calls; 500 calls added %d frames.",
                run.yes("overflowed") ? "StackOverflowError" : "It finished",
                run.number("calls"),
                added);
    }
}
