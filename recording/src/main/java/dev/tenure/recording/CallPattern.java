package dev.tenure.recording;

import java.util.List;

/**
 * {@code package.Class#method}, where {@code *} stands for any characters. Matched by hand, as it runs while classes
 * load, and a regular expression with many stars can take exponential time.
 */
public record CallPattern(String text, String classGlob, String methodGlob) {
    /** The probe runs on these. */
    private static final List<String> BENEATH_THE_PROBE = List.of(
            "java.lang.Object",
            "java.lang.System",
            "java.lang.Thread*",
            "java.lang.VirtualThread*",
            "java.lang.Tenure*",
            "java.lang.ref.*",
            "jdk.internal.*");

    /** Throws {@link RecordingException} for a pattern that cannot be recorded. */
    public static CallPattern parse(String text) {
        String[] parts = text.replace('/', '.').replace("::", "#").split("#", -1);
        String type = parts[0];
        String method = parts.length > 1 ? parts[1].replace("()", "") : "*";
        if (parts.length > 2 || type.isEmpty() || method.isEmpty() || (type + method).matches(".*[\\s(),].*")) {
            throw new RecordingException("'" + text
                    + "' is not a pattern of methods. Write package.Class#method, with * " + "for any characters.");
        }
        boolean jdkWholesale = type.contains("*") && (type.startsWith("java.") || type.startsWith("jdk."));
        if (jdkWholesale || (type + method).matches("[*.]*")) {
            throw new RecordingException("the pattern " + text + " matches too much. Name a package of your own, as in "
                    + "com.shop.*#*, or one class of the JDK in full.");
        }
        for (String glob : BENEATH_THE_PROBE) {
            if (matches(glob, type)) {
                throw new RecordingException(
                        type + " cannot be watched, as the agent itself runs on it. Name a method that calls it.");
            }
        }
        return new CallPattern(text, type, method);
    }

    /** A star never stands for a class of the JDK. A dot may be written before a nested class. */
    public boolean matchesClass(String name, boolean inJdk) {
        return !(inJdk && classGlob.indexOf('*') >= 0)
                && (matches(classGlob, name) || (name.indexOf('$') >= 0 && matches(classGlob, name.replace('$', '.'))));
    }

    public boolean matchesMethod(String name) {
        return !name.equals("<clinit>") && matches(methodGlob, name);
    }

    static boolean matches(String glob, String name) {
        int inGlob = 0;
        int afterStar = -1;
        int retryFrom = 0;
        for (int inName = 0; inName < name.length(); ) {
            if (inGlob < glob.length() && glob.charAt(inGlob) == '*') {
                afterStar = ++inGlob;
                retryFrom = inName;
            } else if (inGlob < glob.length() && glob.charAt(inGlob) == name.charAt(inName)) {
                inGlob++;
                inName++;
            } else if (afterStar >= 0) {
                inGlob = afterStar;
                inName = ++retryFrom;
            } else {
                return false;
            }
        }
        while (inGlob < glob.length() && glob.charAt(inGlob) == '*') {
            inGlob++;
        }
        return inGlob == glob.length();
    }
}
