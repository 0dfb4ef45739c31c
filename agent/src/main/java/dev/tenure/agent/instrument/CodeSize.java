package dev.tenure.agent.instrument;

import java.util.HashMap;
import java.util.Map;

/** The bytes of code in a method, and its slots for locals. ASM's visitors tell neither before the code. */
public record CodeSize(int bytes, int maxLocals) {
    /** For each method of the class that has code, by its name and descriptor. */
    public static Map<String, CodeSize> of(byte[] classFile) {
        ClassFile file = new ClassFile(classFile);
        Map<String, CodeSize> sizes = new HashMap<>();
        for (int method : file.methods()) {
            int code = file.attribute(method, "Code");
            if (code >= 0) {
                sizes.put(
                        file.signature(method),
                        new CodeSize(file.readInt(code + 10), file.readUnsignedShort(code + 8)));
            }
        }
        return sizes;
    }
}
