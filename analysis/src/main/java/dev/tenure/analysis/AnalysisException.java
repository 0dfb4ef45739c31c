package dev.tenure.analysis;

/** A question that the input cannot answer. The message gives the cause and the remedy. */
public final class AnalysisException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public AnalysisException(String message) {
        super(message);
    }
}
