// Predictions over heap size and young size: a line for each collector, in a band that is its range.

view("whatif", (host, sweeps) => {
  const MEASURES = { pause: ["Total pause", millis], promoted: ["Promoted", bytes], young: ["Young collections", count], full: ["Full collections", count] };
  const STYLES = [["old", []], ["survivor", [8, 4]], ["humongous", [2, 3]], ["metaspace", [10, 3, 2, 3]]];
  const panels = el("div", { class: "pair" });

  function draw(measure) {
    const [name, format] = MEASURES[measure];
    const frames = sweeps.map(sweep => el("div", {}, el("h3", {}, sweep.title)));
    panels.replaceChildren(...frames);
    sweeps.forEach(({ title, sizes, curves }, i) => {
      const column = (curve, part) => curve.points.map(point => point[measure]?.[part] ?? null);
      const ranged = curve => (plot, value, index, at) => at == null ? "–" : describe(curve.points[at]);
      const describe = ({ [measure]: range }) => range ? `${format(range[1])} (${format(range[0])} to ${format(range[2])})` : "out of memory";
      const edge = { width: 0, stroke: "#0000", points: { show: false }, class: "edge" };
      chart(frames[i], `${name}: ${title}`, {
        height: 250,
        scales: { x: { time: false, distr: 3, log: 2, range: () => [sizes[0], sizes.at(-1)] }, y: fromZero },
        axes: [axis(bytes, { size: 28, splits: () => sizes, filter: (plot, ticks) => ticks }), valueAxis(format)],
        cursor: { y: false, drag: { x: false }, points: { show: false } },
        series: [
          series("Size", "soft", bytes),
          ...curves.flatMap((curve, c) => [
            series(curve.collector, STYLES[c][0], format, { width: 2, dash: STYLES[c][1], value: ranged(curve), points: { show: true, size: 5 } }),
            { ...edge }, { ...edge }]),
        ],
        bands: curves.map((curve, c) => ({ series: [3 * c + 3, 3 * c + 2], fill: () => rgba(colour(STYLES[c][0]), 0.15) })),
        legend: { markers: { dash: (plot, index) => ["solid", "dashed", "dotted", "double"][Math.floor((index - 1) / 3)] } },
      }, [sizes, ...curves.flatMap(curve => [column(curve, 1), column(curve, 0), column(curve, 2)])]);
      frames[i].append(el("details", {}, el("summary", {}, "As a table"), el("div", { class: "scroll" },
        table([">Size", ...curves.map(curve => ">" + curve.collector)],
          sizes.map((size, at) => [bytes(size), ...curves.map(curve => describe(curve.points[at]))])))));
    });
  }

  const options = Object.fromEntries(Object.entries(MEASURES).map(([key, [name]]) => [key, name]));
  host.append(el("div", { class: "tools" }, choice("Measure", options, "pause", draw)), panels);
  draw("pause");
});
