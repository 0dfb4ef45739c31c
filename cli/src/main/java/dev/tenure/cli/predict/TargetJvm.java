package dev.tenure.cli.predict;

import dev.tenure.simulator.flags.ByteSize;
import dev.tenure.simulator.flags.Flags;
import dev.tenure.simulator.flags.Machine;
import dev.tenure.simulator.flags.Settings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options that change the JDK or the machine of a prediction. */
final class TargetJvm {
    @Option(
            names = "--jdk",
            paramLabel = "N",
            description = "The JDK's feature release: 8, 11, 17, 21 or 25. Default: the recording's.")
    private @Nullable Integer jdk;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            converter = Size.class,
            description = "The container's memory limit, such as 2g. Default: the recording's.")
    private @Nullable Long memory;

    @Option(
            names = "--cpus",
            paramLabel = "N",
            converter = Cpus.class,
            description = "The container's CPU limit. Default: the recording's.")
    private @Nullable Integer cpus;

    /** The recorded settings on this JVM, with the given flags in place of their counterparts. */
    Settings resolve(Settings recorded, Flags given) {
        int release = jdk == null ? recorded.jdk() : jdk;
        Machine machine = new Machine(
                memory == null ? recorded.machine().memoryBytes() : memory,
                cpus == null ? recorded.machine().cpus() : cpus);
        return Settings.of(recorded.flags().knownTo(release).replacedBy(given), release, machine);
    }

    /** Reads a size as the JVM or Kubernetes spells it. */
    static final class Size implements ITypeConverter<Long> {
        @Override
        public Long convert(String text) {
            if (!text.matches("(?i)[1-9]\\d{0,17}|[1-9]\\d{0,5}[kmgt]i?b?")) {
                throw new TypeConversionException("'" + text + "' is not a size such as 512m or 2g");
            }
            return Flags.parseSize(ByteSize.withShortUnit(text));
        }
    }

    /** The JVM rounds a container's share of a processor up. */
    static final class Cpus implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("\\d{1,4}(\\.\\d+)?") || Double.parseDouble(text) == 0) {
                throw new TypeConversionException("'" + text + "' is not a number of CPUs such as 2 or 0.5");
            }
            return (int) Math.ceil(Double.parseDouble(text));
        }
    }
}
