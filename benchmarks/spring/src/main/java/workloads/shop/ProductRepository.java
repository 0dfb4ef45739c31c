package workloads.shop;

import java.util.List;
import org.springframework.data.domain.Limit;
import org.springframework.data.jpa.repository.JpaRepository;

interface ProductRepository extends JpaRepository<Product, Long> {
    List<Product> findByCategoryAndPriceCentsGreaterThanEqualOrderByPriceCents(
            String category, long minPriceCents, Limit limit);
}
