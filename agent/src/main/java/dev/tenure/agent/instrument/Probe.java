package dev.tenure.agent.instrument;

import java.util.List;
import net.bytebuddy.jar.asm.Opcodes;

/** The probe's methods, as instrumented code calls them. */
enum Probe {
    INSTANCE("instance", "Ljava/lang/Object;"),
    ANY("any", "Ljava/lang/Object;"),
    NESTED("nested", "Ljava/lang/Object;"),
    CONCATENATED("concatenated", "Ljava/lang/String;"),
    BUILT("built", ""),
    CLONING("cloning", ""),
    CLONE_OVERRIDDEN("cloneOverridden", ""),
    CLONED("cloned", "Ljava/lang/Object;"),
    DEFINING("defining", "Ljava/lang/ClassLoader;Ljava/lang/String;[BI", "[B"),
    REFERENCES("array", "[Ljava/lang/Object;"),
    BOOLEANS("array", "[Z"),
    CHARS("array", "[C"),
    FLOATS("array", "[F"),
    DOUBLES("array", "[D"),
    BYTES("array", "[B"),
    SHORTS("array", "[S"),
    INTS("array", "[I"),
    LONGS("array", "[J");

    static final String CLASS = "java/lang/TenureProbe";

    /** In the order of the operands of {@code newarray}. */
    private static final List<Probe> PRIMITIVES = List.of(BOOLEANS, CHARS, FLOATS, DOUBLES, BYTES, SHORTS, INTS, LONGS);

    final String method;
    final String descriptor;

    Probe(String method, String parameters) {
        this(method, parameters, "V");
    }

    Probe(String method, String parameters, String result) {
        this.method = method;
        descriptor = "(" + parameters + ")" + result;
    }

    static Probe ofNewArray(int operand) {
        return PRIMITIVES.get(operand - Opcodes.T_BOOLEAN);
    }

    /** For an array whose element's descriptor starts with this character. */
    static Probe ofElement(char element) {
        int primitive = "ZCFDBSIJ".indexOf(element);
        return primitive < 0 ? REFERENCES : PRIMITIVES.get(primitive);
    }
}
