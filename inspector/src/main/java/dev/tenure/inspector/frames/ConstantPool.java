package dev.tenure.inspector.frames;

import dev.tenure.inspector.frames.MethodFrame.Constant;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** The entries of a class's constant pool that its instructions name. */
final class ConstantPool {
    /** ASM hides the indexes from readers. A writer that starts from a copy of the pool finds each entry there. */
    private final ClassWriter copy;

    ConstantPool(byte[] classFile) {
        copy = new ClassWriter(new ClassReader(classFile), 0);
    }

    @Nullable
    Constant usedBy(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return new Constant(
                    copy.newMethod(call.owner, call.name, call.desc, call.itf),
                    call.itf ? "InterfaceMethodref" : "Methodref",
                    className(call.owner) + "." + signature(call.name, call.desc));
        } else if (instruction instanceof FieldInsnNode field) {
            int index = copy.newField(field.owner, field.name, field.desc);
            return new Constant(index, "Fieldref", className(field.owner) + "." + field.name);
        } else if (instruction instanceof InvokeDynamicInsnNode site) {
            int index = copy.newInvokeDynamic(site.name, site.desc, site.bsm, site.bsmArgs);
            return new Constant(index, "InvokeDynamic", signature(site.name, site.desc) + " by " + linker(site));
        } else if (instruction instanceof TypeInsnNode type) {
            return ofClass(type.desc);
        } else if (instruction instanceof MultiANewArrayInsnNode array) {
            return ofClass(array.desc);
        } else if (instruction instanceof LdcInsnNode load) {
            return ofValue(load.cst);
        }
        return null;
    }

    Constant ofClass(String internalName) {
        return new Constant(copy.newClass(internalName), "Class", className(internalName));
    }

    private Constant ofValue(Object value) {
        if (value instanceof Type type && type.getSort() != Type.METHOD) {
            return ofClass(type.getInternalName());
        }
        String kind = value instanceof Type
                ? "MethodType"
                : value instanceof Handle
                        ? "MethodHandle"
                        : value.getClass().getSimpleName().replace("Constant", "");
        return new Constant(
                copy.newConst(value), kind, value instanceof String ? "\"" + value + "\"" : value.toString());
    }

    private static String linker(InvokeDynamicInsnNode site) {
        String factory = simpleName(className(site.bsm.getOwner()));
        return site.bsmArgs.length > 1 && site.bsmArgs[1] instanceof Handle code
                ? factory + ": " + code.getName()
                : factory;
    }

    /** Such as {@code put(Object, int)}. */
    static String signature(String name, String descriptor) {
        return Arrays.stream(Type.getArgumentTypes(descriptor))
                .map(type -> simpleName(type.getClassName()))
                .collect(Collectors.joining(", ", name + "(", ")"));
    }

    private static String className(String internalName) {
        return Type.getObjectType(internalName).getClassName();
    }

    private static String simpleName(String className) {
        return className.substring(className.lastIndexOf('.') + 1);
    }
}
