package dev.tenure.recording.event;

import java.util.List;

/**
 * The instance fields of a class that was sampled often, those of its superclasses included.
 *
 * @param type as its {@link Name} spells it
 */
public record TypeLayout(String type, long instanceBytes, List<Field> fields) implements Event {

    /** Its type is spelled as in source code. */
    public record Field(String owner, String name, String type, int offset, int bytes) {}
}
