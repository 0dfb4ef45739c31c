package workloads.shop;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.Table;

/** A row of the catalog. */
@Entity
@Table(indexes = @Index(columnList = "category, priceCents"))
class Product {
    @Id
    private long id;

    private String category = "";

    @Column(length = 2000)
    private String description = "";

    private long priceCents;

    /** JPA needs this constructor. */
    protected Product() {}

    Product(long id, String category, String description, long priceCents) {
        this.id = id;
        this.category = category;
        this.description = description;
        this.priceCents = priceCents;
    }

    long id() {
        return id;
    }

    String category() {
        return category;
    }

    String description() {
        return description;
    }

    long priceCents() {
        return priceCents;
    }
}
