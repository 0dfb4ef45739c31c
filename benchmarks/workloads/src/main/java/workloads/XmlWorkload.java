package workloads;

import java.io.StringReader;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.transform.Templates;
import javax.xml.transform.TransformerConfigurationException;
import javax.xml.transform.TransformerFactory;
import javax.xml.transform.dom.DOMSource;
import javax.xml.transform.stream.StreamResult;
import javax.xml.transform.stream.StreamSource;
import org.w3c.dom.Document;
import org.xml.sax.InputSource;

/**
 * Two threads parse XML into DOM trees and render them with XSLT. A tree's nodes all point to each other. Some trees
 * replace one at random in a store, so their lifetimes are exponential.
 */
final class XmlWorkload implements Workload {
    private static final int DOCUMENTS_PER_STEP = 40;
    private static final String STYLESHEET = """
            <xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
              <xsl:template match="/"><html><xsl:for-each select="feed/entry">
                <h1 id="{@id}"><xsl:value-of select="title"/></h1><p><xsl:value-of select="body"/></p>
              </xsl:for-each></html></xsl:template>
            </xsl:stylesheet>""";

    private record Rendered(Document tree, int length) {}

    private final SplittableRandom random = new SplittableRandom(8);
    private final Words words = new Words(20_000);
    private final ExecutorService pool = Executors.newFixedThreadPool(2);
    private final Document[] store = new Document[300];
    private final Templates templates =
            TransformerFactory.newInstance().newTemplates(new StreamSource(new StringReader(STYLESHEET)));

    XmlWorkload() throws TransformerConfigurationException {}

    @Override
    public int steps() {
        return 60;
    }

    @Override
    public long step(int index) throws Exception {
        List<Future<Rendered>> pending = new ArrayList<>();
        for (int i = 0; i < DOCUMENTS_PER_STEP; i++) {
            String xml = feed();
            pending.add(pool.submit(() -> render(xml)));
        }
        long digest = 0;
        for (Future<Rendered> result : pending) {
            digest = digest * 31 + result.get().length();
            if (random.nextBoolean()) {
                store[random.nextInt(store.length)] = result.get().tree();
            }
        }
        return digest;
    }

    private String feed() {
        StringBuilder xml = new StringBuilder("<feed>");
        for (int entry = 20 + random.nextInt(200); entry > 0; entry--) {
            xml.append("<entry id='" + entry + "'><title>" + words.sentence(random, 4) + "</title><body>"
                    + words.sentence(random, 25) + "</body></entry>");
        }
        return xml.append("</feed>").toString();
    }

    private Rendered render(String xml) throws Exception {
        Document tree = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(xml)));
        StringWriter html = new StringWriter();
        templates.newTransformer().transform(new DOMSource(tree), new StreamResult(html));
        return new Rendered(tree, html.toString().length());
    }

    @Override
    public void close() {
        pool.shutdown();
    }
}
