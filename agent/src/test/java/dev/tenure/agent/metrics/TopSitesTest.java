package dev.tenure.agent.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class TopSitesTest {
    @Property(tries = 10, seed = "7")
    void fewCountersOnlyRiseAndTheirGrowthIsAllThatWasAdded(@ForAll long seed) {
        Random random = new Random(seed);
        TopSites sites = new TopSites(5, 1);
        Map<String, Long> last = new HashMap<>();
        for (int hour = 1; hour <= 6; hour++) {
            // The hot site changes each hour, among more sites than are remembered.
            sites.add("hot" + hour, 0, 1_000_000);
            for (int i = 0; i < 3_000; i++) {
                sites.add("cold" + random.nextInt(100_000), 0, 10);
            }
            Map<String, long[]> counters = sites.read(hour * 3_600_000L);

            assertThat(counters).hasSize(6).containsKeys("hot" + hour, TopSites.OTHER);
            long growth = 0;
            for (Map.Entry<String, long[]> counter : counters.entrySet()) {
                long rise = counter.getValue()[0] - last.getOrDefault(counter.getKey(), 0L);
                assertThat(rise).isNotNegative();
                growth += rise;
                last.put(counter.getKey(), counter.getValue()[0]);
            }
            assertThat(growth).isEqualTo(1_030_000);
        }
    }
}
