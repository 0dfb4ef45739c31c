package dev.tenure.demo.shop;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The products. They live as long as the service, so they belong in the old generation. */
final class Catalog {
    private static final String[] WORDS =
            "oak steel linen folding compact outdoor classic lamp chair kettle shelf blanket planter mirror"
                    .split(" ", -1);

    static final class Product {
        final String sku;
        final String description;
        final long cents;

        Product(String sku, String description, long cents) {
            this.sku = sku;
            this.description = description;
            this.cents = cents;
        }
    }

    private final List<Product> products = new ArrayList<>();

    Catalog(int size, Random random) {
        for (int i = 0; i < size; i++) {
            StringBuilder description = new StringBuilder();
            for (int words = 0; words < 12; words++) {
                description.append(WORDS[random.nextInt(WORDS.length)]).append(' ');
            }
            products.add(new Product("SKU-" + i, description.toString().trim(), 100L + random.nextInt(20_000)));
        }
    }

    Product any(Random random) {
        return products.get(random.nextInt(products.size()));
    }
}
