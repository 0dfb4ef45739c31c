package dev.tenure.inspect;

import static dev.tenure.inspect.Ward.find;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.harness.Built;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Targets in namespaces of their own, or of another user. Setting those up takes root. */
@EnabledOnOs(OS.LINUX)
class ContainerIT {
    private static final List<String> NOBODY = List.of("setpriv", "--reuid=65534", "--regid=65534", "--clear-groups");

    @TempDir
    Path directory;

    private Path classes;

    @BeforeEach
    void requireRoot() {
        String probe = "[ $(id -u) = 0 ] && unshare -pmf --mount-proc " + String.join(" ", NOBODY) + " true";
        assumeTrue(Fork.run(directory, "sh", "-c", probe).code() == 0, "needs root, unshare and setpriv");
        classes = directory.resolve("classes");
        Fork.run(directory, "sh", "-c", "cp -r \"$0\" classes && chmod -R a+rX .", Ward.CLASSES)
                .succeeded();
    }

    private void assumeNobodyCanRun(Jdk jdk) {
        assumeTrue(Fork.run(directory, NOBODY, jdk.java(), "-version").code() == 0, "the JDK is closed to others");
    }

    /** With a /tmp of its own, in which it cannot see Tenure's files. */
    private Ward contained(String namespaces, List<String> user) {
        String script = "mount -t tmpfs none /tmp && cp -r classes /tmp/ && cd /tmp && exec \"$@\"";
        List<String> wrapper = new ArrayList<>(List.of("unshare"));
        wrapper.addAll(List.of(namespaces.split(" ", 0)));
        wrapper.addAll(List.of("sh", "-c", script, "sh"));
        wrapper.addAll(user);
        return Ward.admit(directory, wrapper, Jdk.current(), Path.of("/tmp/classes"), "-XX:+UseSerialGC");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-pmf --mount-proc", "-m"})
    void inspectsATargetInItsOwnNamespaces(String namespaces) throws Exception {
        try (Ward ward = contained(namespaces, List.of())) {
            JsonNode listed = find(Fork.tenure(directory, "ps", "--json").json().get("jvms"), "pid", ward.pid());
            assertThat(listed.get("heapUsedBytes").asLong()).isPositive();
            assertThat(ward.threadsWhileOneSpins().at("/threads/0/stack/0").asText())
                    .contains("Patient.spin");
            assertThat(Path.of("/proc/" + ward.pid() + "/root/tmp"))
                    .isDirectoryNotContaining(file -> file.toString().contains("attach"));
            ward.assertUnharmed();
        }
    }

    @Test
    void recordsAnotherUsersContainerToTheCallersSide() throws Exception {
        assumeNobodyCanRun(Jdk.current());
        try (Ward ward = contained("-pmf --mount-proc", NOBODY)) {
            ward.tenure("record", "--duration", "100ms", "-o", "a.tenure").succeeded();
            Fork.tenure(directory, "sites", "a.tenure").succeeded();
            assertThat(Path.of("/proc/" + ward.pid() + "/root/tmp"))
                    .isDirectoryNotContaining(file -> file.toString().contains("tenure"));
            ward.assertUnharmed();
        }
    }

    /** Both JVMs have pid 1, and neither can see the other. */
    @Test
    void containersThatShareTheirFilesSpareEachOthers() throws Exception {
        List<String> wrapper = List.of("unshare", "-pmf", "--mount-proc");
        String[] flags = {
            "-javaagent:" + Built.AGENT + "=out=a.tenure,overwrite", "-XX:+DisableAttachMechanism", "-XX:-UsePerfData"
        };
        try (Ward first = Ward.admit(directory, wrapper, Jdk.current(), classes, flags);
                Ward second = Ward.admit(directory, wrapper, Jdk.current(), classes, flags)) {
            assertThat(first.fork.err()).isEmpty();
            assertThat(second.fork.err()).contains("a live process is writing");
        }
        flags[0] = "-javaagent:" + Built.AGENT;
        try (Ward first = Ward.admit(directory, wrapper, Jdk.current(), classes, flags);
                Ward second = Ward.admit(directory, wrapper, Jdk.current(), classes, flags);
                Fork recorder = first.startTenure("record", "-o", "b.tenure")) {
            await().atMost(Fork.PATIENCE)
                    .until(() -> !recorder.err().isEmpty() && Files.exists(directory.resolve("b.tenure")));
            second.tenure("record", "--duration", "100ms", "-o", "c.tenure").succeeded();
            assertThat(first.tenure("record", "-o", "d.tenure").failure(1)).contains("already being recorded");
            recorder.process().destroy();
            recorder.exit().succeeded();
        }
    }

    @Test
    void rootInspectsAnotherUsersJvmWhereThatAcceptsIt() throws Exception {
        for (Jdk jdk : List.of(Jdk.current(), Jdk.all().get(0))) {
            assumeNobodyCanRun(jdk);
            try (Ward ward = Ward.admit(directory, NOBODY, jdk, classes)) {
                if (jdk.feature() < 11) {
                    assertThat(ward.tenure("strings").failure(1)).contains("another user", "sudo -u '#65534'");
                } else {
                    ward.tenure("strings").succeeded();
                }
                ward.assertUnharmed();
            }
        }
    }

    @Test
    void anotherUserIsToldWhoToBe() throws Exception {
        assumeNobodyCanRun(Jdk.current());
        String copy = "cp -r \"$0\" \"$1\" . && chmod -R a+rX .";
        Fork.run(directory, "sh", "-c", copy, Built.CLI, Built.CLI.resolveSibling("lib"))
                .succeeded();
        try (Ward ward = Ward.admit(directory, Jdk.current())) {
            assertThat(Fork.run(directory, NOBODY, Jdk.current().java(), "-jar", "tenure.jar", "status", ward.pid())
                            .failure(1))
                    .contains("another user", "sudo -u '#0'");
            ward.assertUnharmed();
        }
    }
}
