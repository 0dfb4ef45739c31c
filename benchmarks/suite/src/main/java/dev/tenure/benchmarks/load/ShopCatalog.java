package dev.tenure.benchmarks.load;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The seeded products that the shop is stocked with. The shop's answers are checked against this copy. */
final class ShopCatalog {
    static final int PRODUCTS = 4000;
    static final int MAX_PRICE_CENTS = 25 * PRODUCTS;

    private static final int CATEGORIES = 20;
    private static final int DESCRIPTION_WORDS = 80;

    record Product(int id, String category, String description, int priceCents) {}

    private final List<Product> products;
    private final Map<String, List<Product>> cheapestFirst;

    ShopCatalog(Random random) {
        // 7919 is prime, so no two products have the same price, and a search has only one right order.
        products = IntStream.range(0, PRODUCTS)
                .mapToObj(id -> new Product(
                        id, "aisle" + random.nextInt(CATEGORIES), description(random), 25 * (1 + id * 7919 % PRODUCTS)))
                .toList();
        cheapestFirst = products.stream()
                .sorted(Comparator.comparingInt(Product::priceCents))
                .collect(Collectors.groupingBy(Product::category));
    }

    private static String description(Random random) {
        return random.ints(DESCRIPTION_WORDS, 0, Integer.MAX_VALUE)
                .mapToObj(word -> Integer.toString(word, Character.MAX_RADIX))
                .collect(Collectors.joining(" "));
    }

    /** A product's id is its index. */
    List<Product> products() {
        return products;
    }

    List<Product> search(String category, int minPriceCents, int limit) {
        return cheapestFirst.getOrDefault(category, List.of()).stream()
                .filter(product -> product.priceCents() >= minPriceCents)
                .limit(limit)
                .toList();
    }
}
