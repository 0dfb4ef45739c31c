package workloads.shop;

/** A product as a page shows it. */
record ProductView(long id, long priceCents, String html) {
    private static final String TEMPLATE = """
            <article id='product-{id}'><h2>{category} {id}</h2><p>{description}</p>\
            <img src='/images/{image}.jpg'><b>{dollars}.{cents}</b>\
            <a href='/categories/{link}/products'>More like this</a></article>""";

    /** Each replacement copies the text, which makes much of the shop's short-lived garbage at little cost in CPU. */
    static ProductView of(Product product) {
        String category = escape(product.category());
        String html = TEMPLATE.replace("{description}", escape(product.description()))
                .replace("{id}", Long.toString(product.id()))
                .replace("{category}", category)
                .replace("{image}", Long.toHexString(product.id()))
                .replace("{dollars}", Long.toString(product.priceCents() / 100))
                .replace(
                        "{cents}",
                        Long.toString(100 + product.priceCents() % 100).substring(1))
                .replace("{link}", category);
        return new ProductView(product.id(), product.priceCents(), html);
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace("'", "&#39;");
    }
}
