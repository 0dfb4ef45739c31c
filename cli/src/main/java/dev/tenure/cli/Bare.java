package dev.tenure.cli;

import java.util.List;

/**
 * A quick command that takes its commonest form as it stands. picocli needs longer to build
 * its model of a command than these take to run.
 */
public interface Bare {
    /** Takes the words after the command's name, as picocli would. False leaves them to picocli. */
    boolean take(List<String> words);

    /** Whether there are this many words, and none is an option. */
    static boolean are(int count, List<String> words) {
        for (String word : words) {
            if (word.startsWith("-")) {
                return false;
            }
        }
        return words.size() == count;
    }
}
