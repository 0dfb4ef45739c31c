package dev.tenure.demo.shop;

import java.nio.charset.StandardCharsets;

/** The latest quotes, ready to send. Each new one takes the place of the oldest. */
final class QuoteCache {
    private static final class Quote {
        final int id;
        final byte[] body;
        final long totalCents;

        Quote(int id, byte[] body, long totalCents) {
            this.id = id;
            this.body = body;
            this.totalCents = totalCents;
        }
    }

    private final Quote[] quotes;

    QuoteCache(int size) {
        quotes = new Quote[size];
    }

    void remember(int id, String text, long totalCents) {
        byte[] body = text.getBytes(StandardCharsets.UTF_8);
        quotes[id % quotes.length] = new Quote(id, body, totalCents);
    }

    /** 0 if the quote has expired. */
    long totalCents(int id) {
        Quote quote = quotes[Math.floorMod(id, quotes.length)];
        return quote != null && quote.id == id && quote.body.length > 0 ? quote.totalCents : 0;
    }
}
