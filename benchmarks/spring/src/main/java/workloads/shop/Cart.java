package workloads.shop;

import jakarta.persistence.ElementCollection;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.HashMap;
import java.util.Map;

/** What one customer is about to buy. */
@Entity
class Cart {
    @Id
    private long customerId;

    /** The keys are product ids. */
    @ElementCollection
    private Map<Long, Integer> quantities = new HashMap<>();

    /** JPA needs this constructor. */
    protected Cart() {}

    Cart(long customerId) {
        this.customerId = customerId;
    }

    Map<Long, Integer> quantities() {
        return quantities;
    }

    void replaceContents(Map<Long, Integer> contents) {
        quantities.clear();
        quantities.putAll(contents);
    }
}
