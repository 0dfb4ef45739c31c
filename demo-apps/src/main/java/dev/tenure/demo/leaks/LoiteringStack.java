package dev.tenure.demo.leaks;

import java.util.ArrayList;
import java.util.List;

/**
 * The collector knows nothing of a stack's size: to it, every slot of the array is in use. A popped element loiters
 * until a later push overwrites it. Here each session's undo stack is empty, and holds all that it ever held. The fix
 * sets the slot to null.
 *
 * <p>Expect a heap leak at the {@code byte[]} in {@code edit}.
 */
public final class LoiteringStack {
    private final Object[] elements = new Object[8];
    private final boolean clearsSlots;
    private int size;

    private LoiteringStack(boolean clearsSlots) {
        this.clearsSlots = clearsSlots;
    }

    private void push(Object element) {
        elements[size++] = element;
    }

    private void pop() {
        size--;
        if (clearsSlots) {
            elements[size] = null;
        }
    }

    public static void main(String[] args) throws Exception {
        Service service = new Service(args);
        List<LoiteringStack> sessions = new ArrayList<>();
        for (int i = 0; i < 1_000; i++) {
            sessions.add(new LoiteringStack(service.fixed));
        }
        service.serve(sessions.size(), request -> edit(sessions.get(request)));
    }

    private static void edit(LoiteringStack undo) {
        while (undo.size < undo.elements.length) {
            undo.push(new byte[5000]);
        }
        while (undo.size > 0) {
            undo.pop();
        }
    }
}
