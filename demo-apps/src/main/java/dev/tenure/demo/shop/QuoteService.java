package dev.tenure.demo.shop;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A shop's pricing service with a common complaint: little stays alive, yet the old generation keeps filling.
 *
 * <p>Each request prices a basket and keeps the rendered quote for a while, in case the customer checks out. Those
 * quotes outgrow survivor space, so they are promoted just before they would have died.
 *
 * <pre>
 * java -XX:+UseSerialGC -Xmx192m -Xlog:gc -cp tenure-demo-apps.jar dev.tenure.demo.shop.QuoteService
 * </pre>
 *
 * Full collections come again and again. With {@code -Xmn128m -XX:SurvivorRatio=2} in the same heap there are none.
 */
public final class QuoteService {
    private static final int PRODUCTS = 40_000;
    private static final int RECENT_QUOTES = 8_000;
    private static final int REQUESTS = 300_000;

    private final Random random = new Random(7);
    private final Catalog catalog = new Catalog(PRODUCTS, random);
    private final QuoteCache recent = new QuoteCache(RECENT_QUOTES);
    private long revenueCents;

    public static void main(String[] args) {
        int requests = args.length > 0 ? Integer.parseInt(args[0]) : REQUESTS;
        QuoteService service = new QuoteService();
        for (int id = 0; id < requests; id++) {
            service.quote(id);
            if (id % 20 == 0) {
                service.checkOut(id - service.random.nextInt(RECENT_QUOTES));
            }
        }
        System.out.println("Priced " + requests + " baskets; " + service.revenueCents / 100 + " in sales.");
    }

    private void quote(int id) {
        List<String> lines = new ArrayList<>();
        long totalCents = 0;
        for (int items = 4 + random.nextInt(20); items > 0; items--) {
            Catalog.Product product = catalog.any(random);
            int quantity = 1 + random.nextInt(5);
            totalCents += quantity * product.cents;
            lines.add(quantity + " x " + product.sku + " " + product.description + " at " + product.cents);
        }
        recent.remember(id, String.join("\n", lines), totalCents);
    }

    private void checkOut(int id) {
        revenueCents += recent.totalCents(id);
    }
}
