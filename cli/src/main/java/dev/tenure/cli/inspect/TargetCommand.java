package dev.tenure.cli.inspect;

import dev.tenure.cli.Bare;
import java.util.List;
import picocli.CommandLine.Mixin;

/** A command that needs nothing but a JVM. */
abstract class TargetCommand implements Runnable, Bare {
    @Mixin
    final Target target = new Target();

    @Override
    public boolean take(List<String> words) {
        return target.take(words);
    }
}
