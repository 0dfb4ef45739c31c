package dev.tenure.inspector.layout;

import dev.tenure.inspector.classpath.ClassFile;
import dev.tenure.inspector.classpath.ClassPathException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The class of a lambda exists only at run time. It has one field for each value that the lambda captures. */
final class Lambdas {
    private Lambdas() {}

    /** The body is the method that holds the code, as stack traces show it; empty for the only lambda. */
    static ClassNode classOf(ClassFile host, String body) {
        Map<String, InvokeDynamicInsnNode> lambdas = lambdasIn(host.node());
        InvokeDynamicInsnNode site = body.isEmpty() && lambdas.size() == 1
                ? lambdas.values().iterator().next()
                : lambdas.get(body);
        if (site == null) {
            throw new ClassPathException(
                    lambdas.isEmpty()
                            ? host.name() + " has no lambda. For the class itself, give its name alone."
                            : "Name a lambda of " + host.name() + " by the method that holds its code, after '#': "
                                    + lambdas.keySet().stream().limit(8).collect(Collectors.joining(", "))
                                    + (lambdas.size() > 8 ? ", ..." : "."));
        }
        ClassNode lambda = new ClassNode();
        // Outside the host's package, which may be one that only the JDK can define classes in.
        lambda.name = "Lambda";
        lambda.superName = "java/lang/Object";
        for (Type captured : Type.getArgumentTypes(site.desc)) {
            lambda.fields.add(
                    new FieldNode(0, "arg$" + (lambda.fields.size() + 1), captured.getDescriptor(), null, null));
        }
        return lambda;
    }

    private static Map<String, InvokeDynamicInsnNode> lambdasIn(ClassNode host) {
        Map<String, InvokeDynamicInsnNode> lambdas = new LinkedHashMap<>();
        for (MethodNode method : host.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof InvokeDynamicInsnNode site
                        && site.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
                        && site.bsmArgs[1] instanceof Handle code) {
                    lambdas.putIfAbsent(code.getName(), site);
                }
            }
        }
        return lambdas;
    }
}
