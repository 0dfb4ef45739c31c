package workloads;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;

/**
 * A route planner: Dijkstra's search over a grid of roads. A search's tables live as long as it does, which varies a
 * thousandfold with the distance. The routes found go into a cache that drops the least recently used.
 */
final class RoutesWorkload implements Workload {
    private static final int SIDE = 400;
    private static final int CACHED_ROUTES = 2_000;
    private static final int TRIPS_PER_STEP = 40;

    private record Place(int number) {
        int x() {
            return number / SIDE;
        }

        int y() {
            return number % SIDE;
        }
    }

    private record Road(Place to, int minutes) {}

    private record Visit(Place place, int minutes, Place from) {}

    private record Trip(Place from, Place to) {}

    private final SplittableRandom random = new SplittableRandom(9);
    private final Map<Place, List<Road>> roads = new HashMap<>();
    private final Map<Trip, List<Visit>> routes = new LinkedHashMap<>(16, 0.75f, true);

    RoutesWorkload() {
        for (int x = 0; x < SIDE; x++) {
            for (int y = 0; y < SIDE; y++) {
                roads.put(place(x, y), List.of(road(x + 1, y), road(x - 1, y), road(x, y + 1), road(x, y - 1)));
            }
        }
    }

    @Override
    public int steps() {
        return 8;
    }

    @Override
    public long step(int index) {
        long digest = 0;
        for (int i = 0; i < TRIPS_PER_STEP; i++) {
            Place from = place(Words.zipf(random, SIDE) * 37, Words.zipf(random, SIDE) * 91);
            Place to = place(from.x() + Words.zipf(random, SIDE / 2), from.y() + Words.zipf(random, SIDE / 4));
            digest = digest * 31
                    + routes.computeIfAbsent(new Trip(from, to), this::search).size();
            if (routes.size() > CACHED_ROUTES) {
                routes.remove(routes.keySet().iterator().next());
            }
        }
        return digest;
    }

    private List<Visit> search(Trip trip) {
        Map<Place, Visit> settled = new HashMap<>();
        PriorityQueue<Visit> frontier = new PriorityQueue<>(Comparator.comparingInt(Visit::minutes));
        frontier.add(new Visit(trip.from(), 0, trip.from()));
        while (!settled.containsKey(trip.to())) {
            Visit visit = frontier.remove();
            if (settled.putIfAbsent(visit.place(), visit) == null) {
                frontier.addAll(roads.getOrDefault(visit.place(), List.of()).stream()
                        .map(road -> new Visit(road.to(), visit.minutes() + road.minutes(), visit.place()))
                        .toList());
            }
        }
        List<Visit> route = new ArrayList<>();
        for (Visit visit = settled.get(trip.to());
                visit != null && visit.minutes() > 0;
                visit = settled.get(visit.from())) {
            route.add(visit);
        }
        return route;
    }

    private Road road(int x, int y) {
        return new Road(place(x, y), 1 + random.nextInt(9));
    }

    private static Place place(int x, int y) {
        return new Place(Math.floorMod(x, SIDE) * SIDE + Math.floorMod(y, SIDE));
    }
}
