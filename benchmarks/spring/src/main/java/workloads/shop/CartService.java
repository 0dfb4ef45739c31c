package workloads.shop;

import java.util.Map;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Stores and prices carts. A customer has only one, so the database stops growing. */
@Service
class CartService {
    private final CartRepository carts;
    private final ProductRepository products;

    CartService(CartRepository carts, ProductRepository products) {
        this.carts = carts;
        this.products = products;
    }

    /** Returns the cart's new total, in cents. */
    @Transactional
    public long replace(long customerId, Map<Long, Integer> quantities) {
        Cart cart = carts.findById(customerId).orElseGet(() -> carts.save(new Cart(customerId)));
        cart.replaceContents(quantities);
        return products.findAllById(quantities.keySet()).stream()
                .mapToLong(product -> product.priceCents() * cart.quantities().getOrDefault(product.id(), 0))
                .sum();
    }
}
