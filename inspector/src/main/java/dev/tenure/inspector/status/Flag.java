package dev.tenure.inspector.status;

import java.util.Locale;

/** A JVM flag's value in a running JVM, as the JVM prints it, and who chose that value. */
public record Flag(String name, String value, Origin origin) {
    public enum Origin {
        DEFAULT,
        /** Chosen by the JVM, from the machine and the other flags. */
        ERGONOMIC,
        COMMAND_LINE,
        /** From {@code JAVA_TOOL_OPTIONS}, {@code JDK_JAVA_OPTIONS} or {@code _JAVA_OPTIONS}. */
        ENVIRONMENT,
        CONFIG_FILE,
        /** Changed since the start, through JMX or jcmd. */
        RUN_TIME;

        public boolean byUser() {
            return this != DEFAULT && this != ERGONOMIC;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }
}
