package dev.tenure.share;

import static org.awaitility.Awaitility.await;

import dev.tenure.harness.Fork;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/** Headless Chromium, with its console and its requests on record. */
final class Browser implements AutoCloseable {
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    private static final Pattern STARTED = Pattern.compile("started successfully on port (\\d+)\\.");

    private final Fork chromedriver;
    private final RemoteWebDriver driver;

    Browser(Path directory) throws IOException {
        SELENIUM.setLevel(Level.SEVERE);
        ChromeOptions options = new ChromeOptions()
                .setBinary(Tools.require("chromium").toFile())
                .addArguments("--headless", "--window-size=1280,900", "--user-data-dir=" + directory.resolve("profile"))
                .addArguments(
                        "--disable-gpu",
                        "--disable-quic",
                        "--disable-dev-shm-usage",
                        "--no-first-run",
                        "--disable-sync")
                .addArguments("--disable-background-networking", "--disable-component-update");
        if (System.getProperty("user.name").equals("root")) {
            // It does not start as root otherwise.
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL", LogType.PERFORMANCE, "ALL"));

        chromedriver = Fork.start(directory, Tools.require("chromedriver"), "--port=0");
        try {
            // It chooses the port itself: one that we found free could be taken before it starts.
            await().atMost(Fork.PATIENCE)
                    .until(() -> STARTED.matcher(chromedriver.out()).find());
            String port = STARTED.matcher(chromedriver.out())
                    .results()
                    .findFirst()
                    .orElseThrow()
                    .group(1);
            driver = new RemoteWebDriver(URI.create("http://127.0.0.1:" + port).toURL(), options, false);
        } catch (RuntimeException e) {
            chromedriver.close();
            throw e;
        }
    }

    void open(Path page) {
        driver.get("about:blank");
        driver.manage().logs().get(LogType.PERFORMANCE);
        driver.get(page.toUri().toString());
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    List<WebElement> findAll(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    /** Clicks, clear of the header that stays on top. */
    void click(String selector) {
        driver.executeScript("arguments[0].scrollIntoView({block: 'center'})", find(selector));
        find(selector).click();
    }

    WebElement focused() {
        return driver.switchTo().activeElement();
    }

    List<String> console() {
        return messages(LogType.BROWSER);
    }

    /** Those since the page was opened, its own included. */
    List<String> requests() {
        return messages(LogType.PERFORMANCE).stream()
                .filter(message ->
                        message.contains("\"Network.requestWillBeSent\"") && !message.contains("\"url\":\"data:"))
                .toList();
    }

    private List<String> messages(String log) {
        return driver.manage().logs().get(log).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        try (chromedriver) {
            driver.quit();
        }
    }
}
