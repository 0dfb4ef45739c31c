package dev.tenure.benchmarks;

import dev.tenure.benchmarks.load.Client;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** What differs between the servers: how one is launched and reached, and what it leaves on disk. */
interface Deployment {
    /** The words of the {@code java} command that follow the JVM options. */
    List<String> arguments();

    /** Matches the server's output once it is ready. The first group is its port on the loopback. */
    Pattern readyPattern();

    /** Connects, and creates the data that the requests need. */
    Client connect(int port) throws IOException, InterruptedException;

    /** Called after the server has stopped. */
    default void deleteData() throws IOException {}
}
