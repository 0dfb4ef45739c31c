package dev.tenure.cli.inspect;

import dev.tenure.cli.CommandFailure;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jline.terminal.Attributes;
import org.jline.terminal.Size;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.AttributedString;
import org.jline.utils.Curses;
import org.jline.utils.Display;
import org.jline.utils.InfoCmp.Capability;
import org.jline.utils.NonBlockingReader;
import org.jline.utils.Signals;

/** The whole terminal, borrowed. It is given back as it was however the process ends, short of SIGKILL. */
final class Screen implements AutoCloseable {
    interface Painter {
        List<AttributedString> paint(Canvas canvas);
    }

    private static final long KEY_POLL_MILLIS = 100;
    private static final int CTRL_C = 3;

    private final Terminal terminal;
    private final Attributes original;
    private final Display display;
    private volatile boolean resized = true;
    private int columns;
    private int rows;
    private boolean restored;

    private Screen(Terminal terminal) {
        this.terminal = terminal;
        this.original = terminal.enterRawMode();
        this.display = new Display(terminal, true);
    }

    static Screen open() throws IOException {
        Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .provider("exec")
                .dumb(true)
                .nativeSignals(false)
                .graphemeCluster(false)
                .build();
        if (terminal.getStringCapability(Capability.cursor_address) == null) {
            terminal.close();
            throw new CommandFailure("This terminal cannot move its cursor. Set TERM, or use 'tenure status --watch'.");
        }
        Screen screen = new Screen(terminal);
        Runtime.getRuntime().addShutdownHook(new Thread(screen::restore));
        terminal.puts(Capability.enter_ca_mode);
        terminal.puts(Capability.cursor_invisible);
        Signals.register("WINCH", () -> screen.resized = true);
        return screen;
    }

    /** Shows a picture for a time, and paints it again on a resize. Returns false when the user has had enough. */
    boolean show(Painter painter, Duration time) throws IOException {
        long deadline = System.nanoTime() + time.toNanos();
        draw(painter);
        for (long left = time.toMillis(); left > 0; left = (deadline - System.nanoTime()) / 1_000_000) {
            int key = terminal.reader().read(Math.min(left, KEY_POLL_MILLIS));
            if (key == 'q' || key == 'Q' || key == CTRL_C || key == NonBlockingReader.EOF) {
                return false;
            }
            if (resized) {
                draw(painter);
            }
        }
        return true;
    }

    private synchronized void draw(Painter painter) {
        if (restored) {
            return;
        }
        if (resized) {
            resized = false;
            Size size = terminal.getSize();
            columns = size.getColumns() > 0 ? size.getColumns() : 80;
            rows = size.getRows() > 0 ? size.getRows() : 24;
            display.clear();
            display.resize(rows, columns);
        }
        display.update(new ArrayList<>(paint(painter)), 0);
        terminal.flush();
    }

    private List<AttributedString> paint(Painter painter) {
        boolean coloured = System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
        // Writing in the last column makes some terminals scroll.
        return painter.paint(
                new Canvas(columns - 1, rows, terminal.outputEncoding().equals(StandardCharsets.UTF_8), coloured));
    }

    /** Gives the terminal back, and prints a last picture there to stay. */
    void leave(Painter painter) {
        restore();
        paint(painter).forEach(line -> line.println(terminal));
        terminal.flush();
    }

    private synchronized void restore() {
        if (!restored) {
            restored = true;
            // Not through JLine, whose own shutdown hook may have closed the terminal by now.
            System.out.print(code(Capability.cursor_normal) + code(Capability.exit_ca_mode));
            System.out.flush();
        }
    }

    private String code(Capability capability) {
        String code = terminal.getStringCapability(capability);
        return code == null ? "" : Curses.tputs(code);
    }

    @Override
    public void close() throws IOException {
        restore();
        terminal.setAttributes(original);
        terminal.close();
    }
}
