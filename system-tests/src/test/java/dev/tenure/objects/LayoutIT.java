package dev.tenure.objects;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.tenure.harness.Built;
import dev.tenure.harness.Fork;
import dev.tenure.harness.Jdk;
import dev.tenure.inspector.classpath.ClassPath;
import dev.tenure.inspector.classpath.JavaHome;
import dev.tenure.inspector.layout.ObjectLayout;
import dev.tenure.inspector.layout.Subject;
import dev.tenure.inspector.scratch.ScratchJvm;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class LayoutIT {
    @TempDir
    static Path directory;

    private static Path classes;

    @BeforeAll
    static void compile() throws IOException {
        classes = Sources.compile(
                directory, "Shop", """
                package shop;
                public class Shop {
                    static class Base { byte flag; static { Runtime.getRuntime().halt(9); } }
                    static class Order extends Base { long id; Gone gone; static { Runtime.getRuntime().halt(9); } }
                    static class Gone {}
                    static class Orphan extends Gone {}
                    record Point(int x, long y) {}
                    static class Counter { @jdk.internal.vm.annotation.Contended long value; }
                    static Runnable task(long id, String name) { return () -> System.out.println(id + name); }
                }
                """, "--add-exports=java.base/jdk.internal.vm.annotation=ALL-UNNAMED");
        Files.delete(classes.resolve("shop/Shop$Gone.class"));
    }

    @ParameterizedTest
    @MethodSource("dev.tenure.harness.Jdk#all")
    void measuresWithoutInitialisersOrTheTypesOfFields(Jdk jdk) {
        // 12 + 1, padding to 16, 8, 4, padding to 32.
        ObjectLayout order = measure(jdk, "shop.Shop.Order");
        assertThat(order.instanceBytes()).isEqualTo(32);
        assertThat(order.fields())
                .extracting(field -> field.name() + " " + field.type() + " " + field.offset())
                .containsExactly("flag byte 12", "id long 16", "gone shop.Shop$Gone 24");
        assertThat(order.paddingBytes()).isEqualTo(7);
    }

    @ParameterizedTest
    @MethodSource("dev.tenure.harness.Jdk#all")
    void seesWhatReflectionHidesInTheJdk(Jdk jdk) {
        assertThat(measure(jdk, "java.lang.reflect.Field").fieldBytes()).isGreaterThan(40);
        // One long, with 128 bytes on each side.
        assertThat(measure(jdk, "java.util.concurrent.atomic.Striped64.Cell").instanceBytes())
                .isEqualTo(280);
    }

    @Test
    void measuresRecordsLambdasArraysAndContendedFields() {
        Jdk jdk = Jdk.current();
        assertThat(measure(jdk, "shop/Shop$Point").instanceBytes()).isEqualTo(12 + 4 + 8);
        assertThat(measure(jdk, "shop.Shop#lambda$task$0").fields())
                .extracting(ObjectLayout.Field::type)
                .containsExactlyInAnyOrder("long", "java.lang.String");
        assertThat(measure(jdk, "shop.Shop.Order[3]").instanceBytes()).isEqualTo(16 + 3 * 4 + 4);
        assertThat(measure(jdk, "long[2000000000]").instanceBytes()).isEqualTo(16 + 16_000_000_000L);
        assertThat(measure(jdk, "shop.Shop.Counter", "-XX:-RestrictContended").instanceBytes())
                .isEqualTo(280);
    }

    @Test
    void comparesFlagsSideBySide() {
        Jdk newest = Jdk.all().get(Jdk.all().size() - 1);
        JsonNode layout = Fork.tenure(
                        directory, "layout", "java.util.HashMap.Node", "--compare", "--json", "--java", newest.home())
                .json();
        assertThat(layout.get("instanceBytes").asInt()).isEqualTo(32);
        assertThat(layout.get("headerBytes").asInt()).isEqualTo(12);
        assertThat(layout.get("fields").findValuesAsText("name")).containsExactly("hash", "key", "value", "next");
        // An int and three references: 12 + 4 + 24 when wide, and 8 + 4 + 12 with compact headers.
        assertThat(layout.get("settings").findValuesAsText("instanceBytes"))
                .isEqualTo(newest.feature() < 24 ? List.of("32", "40", "32") : List.of("32", "40", "32", "24"));
    }

    @Test
    void findsClassesInNestedJarsAndPassesOverFlagsThatReachOutside() throws IOException {
        Path library = zip("library.jar", "shop/Shop$Base.class", classes.resolve("shop/Shop$Base.class"));
        Path app = directory.resolve("my app.jar");
        try (OutputStream out = Files.newOutputStream(app);
                ZipOutputStream zip = new ZipOutputStream(out)) {
            add(zip, "BOOT-INF/classes/shop/Shop$Order.class", classes.resolve("shop/Shop$Order.class"));
            add(zip, "BOOT-INF/lib/library.jar", library);
        }
        Path log = Files.writeString(directory.resolve("gc.log"), "precious");

        String text = Fork.tenure(
                        directory,
                        "layout",
                        "shop.Shop.Order",
                        "--cp",
                        "my app.jar",
                        "--",
                        "-Xlog:gc:file=" + log,
                        "-Xmx40g")
                .succeeded()
                .out();
        assertThat(text).contains("takes 32 bytes", "Shop$Base.flag", "A reference takes 8 bytes", "Passed over");
        assertThat(log).hasContent("precious");
    }

    @Test
    void namesTheCauseOfEachFailure() {
        assertThat(failure("shop.Shop.Ordre")).contains("Did you mean shop.Shop$Order?");
        assertThat(failure("shop.Shop.Orphan")).contains("superclass", "shop.Shop$Gone");
        assertThat(failure("java.util.List")).contains("is an interface");
        assertThat(failure("String", "--", "-XX:+UseCompresedOops")).contains("Unrecognized VM option");
    }

    private static String failure(String... arguments) {
        return Fork.tenure(directory, "layout", "--cp", classes, List.of(arguments))
                .failure(1);
    }

    private static ObjectLayout measure(Jdk jdk, String name, String... flags) {
        JavaHome home = JavaHome.at(jdk.home());
        try (ClassPath classPath = new ClassPath(home, classes.toString())) {
            return Subject.named(name, classPath).measureIn(new ScratchJvm(home, Built.METER, List.of(flags)));
        }
    }

    private static Path zip(String name, String entry, Path content) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(directory.resolve(name)))) {
            add(zip, entry, content);
        }
        return directory.resolve(name);
    }

    private static void add(ZipOutputStream zip, String entry, Path content) throws IOException {
        zip.putNextEntry(new ZipEntry(entry));
        Files.copy(content, zip);
    }
}
