package workloads;

import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.catalina.LifecycleException;
import org.apache.catalina.connector.Connector;
import org.apache.catalina.core.StandardContext;
import org.apache.catalina.startup.ExpandWar;
import org.apache.catalina.startup.Tomcat;

/**
 * A shop on embedded Tomcat, visited over loopback by two client threads. Requests and pages die
 * young, a session and its cart live until a random logout, and the catalogue stays.
 */
final class TomcatWorkload implements Workload {
    private static final String HOST = "127.0.0.1";
    private static final int SERVER_THREADS = 2;
    private static final int CLIENTS = 2;
    private static final int VISITORS_PER_CLIENT = 1_500;
    private static final int REQUESTS_PER_CLIENT_STEP = 250;
    private static final int PRODUCTS = 40_000;
    private static final int PRODUCTS_PER_PAGE = 40;

    private final Path baseDir = Files.createTempDirectory("tomcat-workload");
    private final ExecutorService serverThreads = Executors.newFixedThreadPool(SERVER_THREADS);
    private final ExecutorService clientThreads = Executors.newFixedThreadPool(CLIENTS);
    private final Tomcat tomcat = new Tomcat();
    private final List<Client> clients = new ArrayList<>();

    TomcatWorkload() throws IOException, LifecycleException {
        Logger.getLogger("").setLevel(Level.WARNING);
        tomcat.setBaseDir(baseDir.toString());

        Connector connector = new Connector();
        connector.setPort(0);
        connector.setProperty("address", HOST);
        connector.setProperty("maxKeepAliveRequests", "-1");
        // Tomcat's own pool has daemon threads that may retire, taking their allocation counts with them.
        connector.getProtocolHandler().setExecutor(serverThreads);
        tomcat.setConnector(connector);

        StandardContext context = (StandardContext) tomcat.addContext("", null);
        // These checks are for redeployment and need --add-opens.
        context.setClearReferencesThreadLocals(false);
        context.setClearReferencesRmiTargets(false);
        Tomcat.addServlet(context, "shop", new ShopServlet()).addMapping("/*");
        tomcat.start();

        for (int i = 0; i < CLIENTS; i++) {
            clients.add(new Client("http://" + HOST + ":" + connector.getLocalPort(), i));
        }
    }

    @Override
    public int steps() {
        return 50;
    }

    @Override
    public long step(int index) throws Exception {
        long digest = 0;
        for (Future<Long> result : clientThreads.invokeAll(clients)) {
            digest = digest * 31 + result.get();
        }
        return digest;
    }

    @Override
    public void close() throws LifecycleException {
        clientThreads.shutdown();
        serverThreads.shutdown();
        tomcat.stop();
        tomcat.destroy();
        ExpandWar.delete(baseDir.toFile());
    }

    private static final class Client implements Callable<Long> {
        private final String[] cookies = new String[VISITORS_PER_CLIENT];
        private final String server;
        private final SplittableRandom random;

        Client(String server, long seed) {
            this.server = server;
            this.random = new SplittableRandom(seed);
        }

        @Override
        public Long call() throws IOException {
            long digest = 0;
            for (int i = 0; i < REQUESTS_PER_CLIENT_STEP; i++) {
                int visitor = random.nextInt(cookies.length);
                if (cookies[visitor] != null && random.nextInt(5) == 0) {
                    get("/logout", visitor);
                    cookies[visitor] = null;
                } else {
                    digest = digest * 31
                            + get("/browse?product=" + random.nextInt(PRODUCTS), visitor)
                                    .hashCode();
                }
            }
            return digest;
        }

        private String get(String path, int visitor) throws IOException {
            HttpURLConnection http =
                    (HttpURLConnection) URI.create(server + path).toURL().openConnection(Proxy.NO_PROXY);
            if (cookies[visitor] != null) {
                http.setRequestProperty("Cookie", cookies[visitor]);
            }
            try (InputStream body = http.getInputStream()) {
                String cookie = http.getHeaderField("Set-Cookie");
                if (cookie != null) {
                    cookies[visitor] = cookie.substring(0, cookie.indexOf(';'));
                }
                return new String(body.readAllBytes(), StandardCharsets.UTF_8);
            }
        }
    }

    private static final class ShopServlet extends HttpServlet {
        private static final long serialVersionUID = 1;

        private final String[] catalogue = new String[PRODUCTS];

        ShopServlet() {
            SplittableRandom random = new SplittableRandom(6);
            Words words = new Words(5_000);
            for (int i = 0; i < PRODUCTS; i++) {
                catalogue[i] = words.sentence(random, 10 + random.nextInt(30));
            }
        }

        @Override
        protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
            HttpSession session = request.getSession();
            if (request.getPathInfo().equals("/logout")) {
                session.invalidate();
                return;
            }
            int product = Integer.parseInt(request.getParameter("product"));
            Object previous = session.getAttribute("visits");
            int visits = previous == null ? 1 : (Integer) previous + 1;
            session.setAttribute("visits", visits);
            session.setAttribute("cart." + product, row(product));

            StringBuilder page = new StringBuilder("<h1>Visit " + visits + "</h1><table>");
            for (int i = 0; i < PRODUCTS_PER_PAGE; i++) {
                page.append(row((product + i) % PRODUCTS));
            }
            String html = page.append("</table>").toString();
            session.setAttribute("lastPage", html);

            byte[] body = html.getBytes(StandardCharsets.UTF_8);
            response.setContentType("text/html;charset=UTF-8");
            response.setContentLength(body.length);
            response.getOutputStream().write(body);
        }

        private String row(int product) {
            return "<tr><td>" + product + "</td><td>" + catalogue[product] + "</td></tr>\n";
        }
    }
}
