package workloads.shop;

import java.util.List;
import java.util.Optional;
import org.springframework.cache.annotation.Cacheable;
import org.springframework.data.domain.Limit;
import org.springframework.stereotype.Service;
import org.springframework.transaction.annotation.Transactional;

/** Finds products, and keeps the results of searches for a while. */
@Service
class CatalogService {
    private final ProductRepository products;

    CatalogService(ProductRepository products) {
        this.products = products;
    }

    @Transactional
    public int add(List<Product> added) {
        return products.saveAll(added).size();
    }

    @Transactional(readOnly = true)
    public Optional<ProductView> find(long id) {
        return products.findById(id).map(ProductView::of);
    }

    @Cacheable(cacheNames = "searches", key = "{#category, #minPriceCents, #limit}")
    @Transactional(readOnly = true)
    public List<ProductView> search(String category, long minPriceCents, int limit) {
        return products
                .findByCategoryAndPriceCentsGreaterThanEqualOrderByPriceCents(category, minPriceCents, Limit.of(limit))
                .stream()
                .map(ProductView::of)
                .toList();
    }
}
