package workloads;

import java.io.IOException;
import java.util.SplittableRandom;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOUtils;

/**
 * Near-real-time indexing and search in a Lucene index on the heap. Indexing buffers live until
 * the next flush, segments until they are merged, and the objects of a query die young.
 */
final class LuceneWorkload implements Workload {
    private static final int MAX_DOCUMENTS = 20_000;
    private static final int DOCUMENTS_PER_STEP = 800;
    private static final int QUERIES_PER_STEP = 120;
    private static final Sort NEWEST_FIRST = new Sort(new SortField("serial", SortField.Type.LONG, true));

    static {
        // Silences the advice to enable the incubating vector API.
        Logger.getLogger("").setLevel(Level.SEVERE);
    }

    private final SplittableRandom random = new SplittableRandom(4);
    private final Words words = new Words(30_000);
    private final Directory directory = new ByteBuffersDirectory();
    private final IndexWriter writer = new IndexWriter(
            directory, new IndexWriterConfig(new StandardAnalyzer()).setMergeScheduler(new SerialMergeScheduler()));
    private final SearcherManager searchers = new SearcherManager(writer, null);
    private long serial;

    LuceneWorkload() throws IOException {}

    @Override
    public int steps() {
        return 36;
    }

    @Override
    public long step(int index) throws IOException {
        for (int i = 0; i < DOCUMENTS_PER_STEP; i++) {
            indexDocument();
        }
        searchers.maybeRefreshBlocking();
        IndexSearcher searcher = searchers.acquire();
        try {
            long digest = 0;
            for (int i = 0; i < QUERIES_PER_STEP; i++) {
                digest = digest * 31 + search(searcher, newQuery());
            }
            return digest;
        } finally {
            searchers.release(searcher);
        }
    }

    private void indexDocument() throws IOException {
        String id = Long.toString(serial % MAX_DOCUMENTS);
        Document document = new Document();
        document.add(new StringField("id", id, Field.Store.YES));
        document.add(new NumericDocValuesField("serial", serial++));
        document.add(new TextField("title", words.sentence(random, 6), Field.Store.YES));
        document.add(new TextField("body", words.sentence(random, 20 + random.nextInt(120)), Field.Store.YES));
        byte[] thumbnail = new byte[random.nextInt(200, 1_200)];
        random.nextBytes(thumbnail);
        document.add(new StoredField("thumbnail", thumbnail));
        writer.updateDocument(new Term("id", id), document);
    }

    private Query newQuery() {
        return switch (random.nextInt(10)) {
            case 0 -> new FuzzyQuery(new Term("title", words.word(random)), 1);
            case 1, 2 -> new PhraseQuery("body", words.word(random), words.word(random));
            case 3, 4, 5 -> new TermQuery(new Term("title", words.word(random)));
            default ->
                new BooleanQuery.Builder()
                        .add(new TermQuery(new Term("body", words.word(random))), Occur.MUST)
                        .add(new TermQuery(new Term("body", words.word(random))), Occur.MUST)
                        .build();
        };
    }

    private static long search(IndexSearcher searcher, Query query) throws IOException {
        StoredFields stored = searcher.storedFields();
        long digest = 0;
        for (ScoreDoc hit : searcher.search(query, 5, NEWEST_FIRST).scoreDocs) {
            digest = digest * 31 + stored.document(hit.doc).get("title").hashCode();
        }
        return digest;
    }

    @Override
    public void close() throws IOException {
        IOUtils.close(searchers, writer::rollback, directory);
    }
}
