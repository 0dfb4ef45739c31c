package dev.tenure;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The arrows of {@code docs/architecture.md}. */
class ArchitectureTest {
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(location -> !location.contains("/shaded/"))
            .importPackages("dev.tenure");

    private static final List<String> MODULES = List.of(
            "recording",
            "protocol",
            "meter",
            "agent",
            "simulator",
            "analysis",
            "inspector",
            "check",
            "lab",
            "cli",
            "demo");

    @ParameterizedTest
    @CsvSource({
        "recording,",
        "protocol,",
        "meter,",
        "simulator,",
        "demo,",
        "agent, recording protocol meter",
        "analysis, recording simulator",
        "inspector, meter protocol recording",
        "check, recording simulator analysis inspector",
        "lab, recording meter simulator analysis inspector",
        "cli, recording meter simulator analysis inspector check lab"
    })
    void aModuleUsesOnlyThoseBelowIt(String module, String allowed) {
        String[] others = MODULES.stream()
                .filter(other -> !other.equals(module) && (allowed == null || !allowed.contains(other)))
                .map(ArchitectureTest::packageOf)
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage(packageOf(module))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(others)
                .check(PRODUCT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"recording", "simulator", "analysis", "inspector", "check", "lab"})
    void aLibraryNeverPrints(String module) {
        noClasses()
                .that()
                .resideInAPackage(packageOf(module))
                .should(ACCESS_STANDARD_STREAMS)
                .check(PRODUCT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"recording", "protocol", "meter", "simulator", "analysis", "inspector", "check", "lab"})
    void aModulesPackagesFormNoCycle(String module) {
        slices().matching("dev.tenure.(**)")
                .should()
                .beFreeOfCycles()
                .check(PRODUCT.that(resideInAPackage(packageOf(module))));
    }

    @Test
    void theSimulatorReadsNoFile() {
        noClasses()
                .that()
                .resideInAPackage(packageOf("simulator"))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("java.nio.file..", "java.net..")
                .check(PRODUCT);
    }

    private static String packageOf(String module) {
        return "dev.tenure." + module + "..";
    }
}
