package workloads.shop;

import java.util.List;
import java.util.Map;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The HTTP interface. No annotation names its parameter, so Spring depends on the names that javac keeps. */
@RestController
class ShopController {
    record NewProduct(long id, String category, String description, long priceCents) {}

    record CartTotal(long customerId, long totalCents) {}

    private final CatalogService catalog;
    private final CartService carts;

    ShopController(CatalogService catalog, CartService carts) {
        this.catalog = catalog;
        this.carts = carts;
    }

    @PostMapping("/products")
    int add(@RequestBody List<NewProduct> products) {
        return catalog.add(products.stream()
                .map(added -> new Product(added.id(), added.category(), added.description(), added.priceCents()))
                .toList());
    }

    @GetMapping("/products/{id}")
    ResponseEntity<ProductView> product(@PathVariable long id) {
        return ResponseEntity.of(catalog.find(id));
    }

    @GetMapping("/categories/{category}/products")
    List<ProductView> search(@PathVariable String category, @RequestParam long minPriceCents, @RequestParam int limit) {
        return catalog.search(category, minPriceCents, limit);
    }

    @PutMapping("/carts/{customerId}")
    CartTotal replaceCart(@PathVariable long customerId, @RequestBody Map<Long, Integer> quantities) {
        return new CartTotal(customerId, carts.replace(customerId, quantities));
    }
}
