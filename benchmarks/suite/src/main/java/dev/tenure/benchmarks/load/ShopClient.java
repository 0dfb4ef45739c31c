package dev.tenure.benchmarks.load;

import com.fasterxml.jackson.jr.ob.JSON;
import dev.tenure.benchmarks.load.ShopCatalog.Product;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Searches the Spring Boot shop, looks at its products and fills carts. */
public final class ShopClient implements Client {
    private static final int CONNECTIONS = 16;
    private static final int STOCKED_AT_ONCE = 500;
    private static final int CUSTOMERS = 1000;
    private static final int PAGE_SIZE = 60;

    /** Searches start at one of this many prices, so that some hit the shop's cache and most add to it. */
    private static final int PRICE_STEPS = 200;

    /** A request, and the test of its JSON answer. */
    private record Call(
            String method, String path, @Nullable Object body, Predicate<Object> isRight) {}

    private final Random random = new Random(1);
    private final ShopCatalog catalog = new ShopCatalog(random);
    private final ExecutorService connections = Executors.newFixedThreadPool(CONNECTIONS);
    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            // Nothing that it runs blocks, and handing each step to another thread would take CPU from the server.
            .executor(Runnable::run)
            .build();
    private final int port;
    private int cartsFilled;

    private ShopClient(int port) {
        this.port = port;
    }

    /** Stocks the shop, which starts empty. */
    public static ShopClient connect(int port) throws IOException, InterruptedException {
        ShopClient client = new ShopClient(port);
        for (int first = 0; first < ShopCatalog.PRODUCTS; first += STOCKED_AT_ONCE) {
            client.exchange(
                    stock(client.catalog.products().subList(first, first + STOCKED_AT_ONCE)), Duration.ofMinutes(1));
        }
        return client;
    }

    @Override
    public int requestsPerSecond() {
        return 200;
    }

    @Override
    public CompletableFuture<?> sendNext() {
        int percentile = random.nextInt(100);
        Call call = percentile < 60 ? search() : percentile < 85 ? view() : fillCart();
        CompletableFuture<Void> answered = new CompletableFuture<>();
        connections.execute(() -> {
            try {
                // A request may have timed out while it waited for a connection.
                if (!answered.isDone()) {
                    exchange(call, Load.TIMEOUT);
                    answered.complete(null);
                }
            } catch (IOException | InterruptedException | RuntimeException e) {
                answered.completeExceptionally(e);
            }
        });
        return answered;
    }

    private static Call stock(List<Product> products) {
        List<?> body = products.stream()
                .map(product -> Map.of(
                        "id", product.id(),
                        "category", product.category(),
                        "description", product.description(),
                        "priceCents", product.priceCents()))
                .toList();
        return new Call("POST", "/products", body, answer -> answer.equals(products.size()));
    }

    private Call search() {
        String category = anyProduct().category();
        int minPriceCents = random.nextInt(PRICE_STEPS) * (ShopCatalog.MAX_PRICE_CENTS / PRICE_STEPS);
        List<Product> expected = catalog.search(category, minPriceCents, PAGE_SIZE);
        return new Call(
                "GET",
                "/categories/" + category + "/products?minPriceCents=" + minPriceCents + "&limit=" + PAGE_SIZE,
                null,
                answer -> answer instanceof List<?> views
                        && views.size() == expected.size()
                        && IntStream.range(0, views.size()).allMatch(i -> shows(views.get(i), expected.get(i))));
    }

    private Call view() {
        Product product = anyProduct();
        return new Call("GET", "/products/" + product.id(), null, answer -> shows(answer, product));
    }

    private Call fillCart() {
        // Customers take turns, so that two requests never race for one cart.
        int customer = cartsFilled++ % CUSTOMERS;
        Map<Integer, Integer> quantities = new TreeMap<>();
        for (int lines = 1 + random.nextInt(5); lines > 0; lines--) {
            quantities.put(anyProduct().id(), 1 + random.nextInt(3));
        }
        int totalCents = quantities.entrySet().stream()
                .mapToInt(line -> catalog.products().get(line.getKey()).priceCents() * line.getValue())
                .sum();
        return new Call(
                "PUT",
                "/carts/" + customer,
                quantities,
                Map.of("customerId", customer, "totalCents", totalCents)::equals);
    }

    private Product anyProduct() {
        return catalog.products().get(random.nextInt(ShopCatalog.PRODUCTS));
    }

    private static boolean shows(Object answer, Product product) {
        return answer instanceof Map<?, ?> view
                && Integer.valueOf(product.id()).equals(view.get("id"))
                && Integer.valueOf(product.priceCents()).equals(view.get("priceCents"))
                && String.valueOf(view.get("html")).contains(product.description());
    }

    private void exchange(Call call, Duration timeout) throws IOException, InterruptedException {
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + call.path()))
                .method(
                        call.method(),
                        call.body() == null
                                ? BodyPublishers.noBody()
                                : BodyPublishers.ofString(JSON.std.asString(call.body())))
                .header("Content-Type", "application/json")
                .timeout(timeout)
                .build();
        HttpResponse<byte[]> response = http.send(request, BodyHandlers.ofByteArray());
        if (response.statusCode() != 200) {
            throw new IOException(call.method() + " " + call.path() + " got status " + response.statusCode());
        }
        if (!call.isRight().test(JSON.std.anyFrom(response.body()))) {
            throw new IOException(call.method() + " " + call.path() + " got a wrong answer");
        }
    }

    @Override
    public void close() {
        connections.shutdownNow();
    }
}
