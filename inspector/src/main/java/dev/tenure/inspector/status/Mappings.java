package dev.tenure.inspector.status;

import java.util.LongSummaryStatistics;

/** A process's resident bytes by what they are for, from the kernel's {@code smaps}. */
record Mappings(long total, long heap, long code, long codeCommitted, long stacks, long files) {
    /** Smaller than any gap that the JVM or malloc leaves uncommitted. */
    private static final long LARGEST_GUARD = 60 << 10;

    static Mappings parse(String smaps, LongSummaryStatistics heapAddresses) {
        long heap = 0;
        long code = 0;
        long codeCommitted = 0;
        long stacks = 0;
        long files = 0;
        long other = 0;
        long guardEnd = -1;
        for (int at = 0, size; (size = smaps.indexOf("\nSize:", at)) >= 0; at = size + 1) {
            // start-end permissions offset device inode name
            String[] header =
                    smaps.substring(smaps.lastIndexOf('\n', size - 1) + 1, size).split(" ", 6);
            int dash = header[0].indexOf('-');
            long start = Figures.address(header[0].substring(0, dash));
            long end = Figures.address(header[0].substring(dash + 1));
            String name = header.length < 6 ? "" : header[5].strip();
            boolean anonymous = !name.startsWith("/");
            long resident = field(smaps, "\nRss:", size);
            if (name.contains("java_heap")) {
                // ZGC before its generations maps each page three times; the proportional size counts it once.
                heap += field(smaps, "\nPss:", size);
                continue;
            }
            if (heapAddresses.getCount() > 0 && start < heapAddresses.getMax() && end > heapAddresses.getMin()) {
                // The kernel merges neighbouring mappings, so one may reach past the heap.
                long inside = Math.min(end, heapAddresses.getMax()) - Math.max(start, heapAddresses.getMin());
                long share = Math.round((double) resident * inside / (end - start));
                heap += share;
                other += resident - share;
            } else if (!anonymous) {
                files += resident;
            } else if (header[1].startsWith("rwx")) {
                code += resident;
                codeCommitted += end - start;
            } else if (start == guardEnd || name.equals("[stack]")) {
                stacks += resident;
            } else {
                other += resident;
            }
            guardEnd = anonymous && header[1].startsWith("---") && end - start <= LARGEST_GUARD ? end : -1;
        }
        return new Mappings(heap + code + stacks + files + other, heap, code, codeCommitted, stacks, files);
    }

    private static long field(String smaps, String key, int from) {
        int start = smaps.indexOf(key, from) + key.length();
        return Long.parseLong(smaps.substring(start, smaps.indexOf('k', start)).strip()) << 10;
    }
}
