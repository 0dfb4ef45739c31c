package dev.tenure.inspect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.tenure.cli.text.Text;
import dev.tenure.harness.Exit;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The full-screen view, in a real terminal. */
@DisabledOnOs(OS.WINDOWS)
class TopIT {
    @TempDir
    Path directory;

    private Exit tmux(Object... words) {
        return Fork.run(directory, "tmux", "-S", directory.resolve("tmux"), "-f", "/dev/null", List.of(words));
    }

    private String screen() {
        return tmux("capture-pane", "-p").out();
    }

    private void awaitScreen(String... texts) {
        await().atMost(Fork.PATIENCE).untilAsserted(() -> assertThat(screen()).contains(texts));
    }

    @Test
    void survivesAResizeAndTheTargetsExitAndRestoresTheTerminal() throws Exception {
        assumeTrue(Fork.run(directory, "sh", "-c", "command -v tmux").code() == 0, "needs tmux");
        try (Ward ward = Ward.admit(directory, Jdk.current(), "-XX:+UseSerialGC")) {
            String top = Text.command(Fork.tenureCommand()) + " top " + ward.pid() + " --interval 100ms";
            String script = "trap : INT; before=$(stty -g); for options in '' --agent; do " + top
                    + " $options; [ $(stty -g) = $before ] && echo restored $options; read go; done";
            tmux("new-session", "-d", "-x", 110, "-y", 40, "sh", "-c", script).succeeded();
            ward.order("churn");
            awaitScreen("Eden", "Survivor 0", "Survivor 1", "Old", "Metaspace", "Ages", "churner");

            tmux("resize-window", "-x", 20, "-y", 4).succeeded();
            await().atMost(Fork.PATIENCE).until(() -> screen().startsWith("JVM " + ward.pid()));
            tmux("resize-window", "-x", 110, "-y", 40).succeeded();
            awaitScreen("Busiest threads");
            tmux("send-keys", "C-c");
            awaitScreen("restored");
            assertThat(screen()).doesNotContain("Eden");

            tmux("send-keys", "Enter");
            awaitScreen("Promoted now", "Patient.step:", "Buffers: ");
            ward.fork.process().destroy();
            awaitScreen("restored --agent");
            assertThat(tmux("capture-pane", "-p", "-S", "-").out()).contains("has exited");
        } finally {
            tmux("kill-server");
        }
    }
}
