package dev.tenure.share;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.tenure.harness.Fork;
import dev.tenure.programs.share.OddNames;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The report in a real browser. After each test, the console must be empty and nothing must have been fetched. */
class ReportIT {
    private static final Map<Path, Path> REPORTS = new HashMap<>();

    @TempDir
    static Path directory;

    private static Browser browser;

    @BeforeAll
    static void start() throws IOException {
        browser = new Browser(directory);
    }

    @AfterAll
    static void stop() {
        if (browser != null) {
            browser.close();
        }
    }

    @AfterEach
    void wasQuiet() {
        assertThat(browser.console()).isEmpty();
        assertThat(browser.requests()).singleElement().asString().contains("\"url\":\"file:");
    }

    @Test
    void namesThatLookLikeMarkupStayText() {
        open(Sample.under("Serial").recording());

        assertThat(browser.findAll("section"))
                .map(section -> section.getDomAttribute("id"))
                .containsSubsequence(
                        "verdict", "timeline", "flow", "flame", "sites", "replay", "whatif", "leaks", "calls");
        assertThat(browser.find("h1").getText()).contains(OddNames.NAME);
        assertThat(browser.find("#flame").getText()).contains(OddNames.NAME);
        assertThat(browser.find("#replay").getText()).contains(OddNames.NAME, "survivor-overflow");
        browser.click("#sites .site");
        assertThat(browser.find("#sites .stack").getText()).startsWith(OddNames.NAME);
        assertThat(browser.findAll("#sites .detail canvas")).hasSize(1);
        assertThat(browser.find("#sites .detail").getText()).contains("2,048 bytes", "header and length");
        assertThat(browser.find("#calls tbody").getText()).contains("OddNames.main 1 1");
        assertThat(browser.findAll("img, b")).isEmpty();
    }

    @Test
    void theFlameGraphSwitchesSearchesAndZoomsByKeyboard() {
        open(Sample.under("Serial").recording());
        assertThat(browser.find("#flame .status").getText()).startsWith("all promoted");

        browser.click("#flame [data-choice=allocated]");
        browser.find("#flame input").sendKeys("onerror");
        // Half of what the program allocates is under that frame.
        assertThat(Integer.parseInt(browser.find("#matched").getText().replaceFirst("%.*", "")))
                .isBetween(40, 60);

        browser.focused().sendKeys(Keys.TAB);
        for (int tabs = 0; tabs < 2 && !browser.focused().getTagName().equals("button"); tabs++) {
            browser.focused().sendKeys(Keys.TAB);
        }
        browser.focused().sendKeys(Keys.ARROW_DOWN);
        browser.focused().sendKeys(Keys.ENTER);
        assertThat(browser.focused().getText()).startsWith("OddNames.main");
        assertThat(browser.findAll("#flame .above")).hasSize(1);
        browser.focused().sendKeys(Keys.ESCAPE);
        assertThat(browser.findAll("#flame .above")).isEmpty();
    }

    @Test
    void sitesSortTheTimelineZoomsAndTheThemeChanges() {
        open(Sample.under("Serial").recording());

        browser.click("#sites th:nth-child(3) button");
        String largest = browser.find("#sites tbody td:nth-child(3)").getText();
        browser.click("#sites th:nth-child(3) button");
        assertThat(largest)
                .matches("[12]\\d\\d MB")
                .isNotEqualTo(browser.find("#sites tbody td:nth-child(3)").getText());

        String all = browser.find("#shown").getText();
        browser.click("#zoom-in");
        assertThat(browser.find("#shown").getText()).isNotEqualTo(all);
        assertThat(browser.find("#timeline").getText()).contains("Old, model");

        browser.click("#whatif [data-choice=promoted]");
        browser.click("#whatif summary");
        assertThat(browser.find("#whatif details").getText()).contains("Serial", "Parallel", "G1", " to ");

        String paper = browser.find("body").getCssValue("background-color");
        browser.click("#theme");
        assertThat(browser.find("body").getCssValue("background-color")).isNotEqualTo(paper);
    }

    @Test
    void theReplayMovesObjectsBetweenG1sRegions() {
        open(Sample.under("G1").recording());

        await().atMost(Fork.PATIENCE)
                .until(() -> !browser.findAll("circle.survivor-overflow, circle.dynamic-threshold")
                        .isEmpty());
        assertThat(browser.findAll("#replay rect").size()).isBetween(64, 80);
        browser.find("#replay input").sendKeys(Keys.HOME);
        int first = Integer.parseInt(browser.find("#step").getText().replaceFirst("Collection (\\d+):.*", "$1"));
        browser.click("#next");
        assertThat(browser.find("#step").getText()).startsWith("Collection " + (first + 1) + ":");
    }

    @Test
    void aLogHasItsOwnPage() {
        open(Sample.under("G1").log());

        assertThat(browser.find("h1").getText()).startsWith("G1 paused");
        assertThat(browser.find("#causes").getText()).contains("G1 Evacuation Pause");
        assertThat(browser.findAll("#timeline canvas")).hasSize(3);
        assertThat(browser.findAll("#flame, #sites")).isEmpty();
    }

    private static void open(Path input) {
        browser.open(REPORTS.computeIfAbsent(input, key -> {
            Path page = directory.resolve(REPORTS.size() + ".html");
            Fork.tenure(directory, "report", input, "-o", page).succeeded();
            assertThat(page.toFile().length()).isLessThan(5 << 20);
            return page;
        }));
    }
}
