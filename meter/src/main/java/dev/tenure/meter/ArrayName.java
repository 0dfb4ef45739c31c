package dev.tenure.meter;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An array as people name it: {@code int[]}, {@code String[10][]}, or a histogram's {@code [B}. */
public final class ArrayName {
    private static final Pattern SOURCE = Pattern.compile("([^\\[]+)\\[(\\d{0,10})\\]((?:\\[\\d*\\])*)");
    private static final Pattern BINARY = Pattern.compile("(\\[+)(?:([ZBCSIJFD])|L(.+);)");
    private static final String CODES = "ZBCSIJFD";
    private static final Class<?>[] PRIMITIVE_ARRAYS = {
        boolean[].class,
        byte[].class,
        char[].class,
        short[].class,
        int[].class,
        long[].class,
        float[].class,
        double[].class
    };

    /** The innermost type. */
    public final String element;

    public final int dimensions;

    /** Of the outermost array; 0 if the name gives none. */
    public final int length;

    private ArrayName(String element, int dimensions, int length) {
        this.element = element;
        this.dimensions = dimensions;
        this.length = length;
    }

    /** Returns null if no array can have the name. */
    public static @Nullable ArrayName parse(String name) {
        Matcher source = SOURCE.matcher(name);
        if (source.matches()) {
            long length = Long.parseLong("0" + source.group(2));
            int dimensions = 1 + source.group(3).replaceAll("[^\\[]", "").length();
            return length > Integer.MAX_VALUE ? null : new ArrayName(source.group(1), dimensions, (int) length);
        }
        Matcher binary = BINARY.matcher(name);
        if (!binary.matches()) {
            return null;
        }
        String element = binary.group(2) == null
                ? binary.group(3)
                : PRIMITIVE_ARRAYS[CODES.indexOf(binary.group(2))]
                        .getComponentType()
                        .getName();
        return new ArrayName(element, binary.group(1).length(), 0);
    }

    public boolean isPrimitive() {
        return arrayOfElement() != Object[].class;
    }

    /** A class of the JDK that is laid out alike: all arrays of references are. */
    public Class<?> standIn() {
        return dimensions > 1 ? Object[].class : arrayOfElement();
    }

    public String withElement(String fullName) {
        StringBuilder name =
                new StringBuilder(fullName).append('[').append(length).append(']');
        for (int i = 1; i < dimensions; i++) {
            name.append("[]");
        }
        return name.toString();
    }

    private Class<?> arrayOfElement() {
        for (Class<?> array : PRIMITIVE_ARRAYS) {
            if (array.getComponentType().getName().equals(element)) {
                return array;
            }
        }
        return Object[].class;
    }
}
