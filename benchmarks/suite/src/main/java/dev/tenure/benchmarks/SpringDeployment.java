package dev.tenure.benchmarks;

import dev.tenure.benchmarks.load.Client;
import dev.tenure.benchmarks.load.ShopClient;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** The Spring Boot shop, run from its executable jar on a port that the system chooses. */
final class SpringDeployment implements Deployment {
    private static final Path JAR =
            Runs.ROOT.resolve("benchmarks/spring/target/shop.jar").toAbsolutePath();

    @Override
    public List<String> arguments() {
        return List.of("-jar", JAR.toString(), "--server.port=0");
    }

    @Override
    public Pattern readyPattern() {
        return Pattern.compile("(?s)Tomcat started on port (\\d+).*Started ShopApplication");
    }

    @Override
    public Client connect(int port) throws IOException, InterruptedException {
        return ShopClient.connect(port);
    }
}
