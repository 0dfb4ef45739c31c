// The spaces and the pauses over time, as charts that zoom together.

view("timeline", (host, { timed, spaces, pauses, metaspace }) => {
  const all = [...spaces, ...pauses, ...metaspace];
  const end = Math.max(1e-3, ...all.map(line => line.x.at(-1)));
  const start = timed ? 0 : Math.min(...all.map(line => line.x[0]));
  const plots = [];
  const shown = el("span", { class: "note", id: "shown", "aria-live": "polite" });
  let range = [start, end];

  function clock(value, step) {
    if (!timed) return "#" + count(value);
    const decimals = Math.max(0, Math.min(3, Math.ceil(-Math.log10(step / 1e3))));
    const seconds = Number((value / 1e3).toFixed(decimals));
    if (end < 12e4) return seconds.toFixed(decimals) + " s";
    const rest = (seconds % 60).toFixed(decimals).padStart(decimals ? decimals + 3 : 2, "0");
    const minutes = Math.floor(seconds / 60);
    return end < 36e5 ? `${minutes}:${rest}` : `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}:${rest}`;
  }

  function show(from, to) {
    const width = Math.min(Math.max(to - from, 1), end - start);
    const left = Math.max(start, Math.min(from, end - width));
    range = [left, left + width];
    shown.textContent = `${clock(range[0], width / 100)} to ${clock(range[1], width / 100)}`;
    plots.forEach(plot => plot.setScale("x", { min: range[0], max: range[1] }));
  }

  const move = (left, right) => () => {
    const width = range[1] - range[0];
    show(range[0] + left * width, range[1] + right * width);
  };
  host.append(el("div", { class: "tools" },
    el("span", { class: "group" },
      button("Zoom in", move(0.25, -0.25), { id: "zoom-in" }), button("Zoom out", move(-0.5, 0.5)),
      button("Earlier", move(-0.5, -0.5)), button("Later", move(0.5, 0.5)), button("All", () => show(start, end))),
    shown, el("span", { class: "note" }, "Drag across a chart to zoom.")));

  const steps = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 15e3, 3e4, 6e4, 12e4, 3e5, 6e5, 9e5, 18e5, 36e5, 72e5, 216e5, 432e5, 864e5, 6048e5, 2592e6];

  function add(title, lines, height, format, style) {
    if (!lines.length) return;
    host.append(el("h3", {}, title));
    plots.push(chart(host, title + " over time", {
      height,
      scales: { x: { time: false }, y: fromZero },
      axes: [
        axis(null, { size: 28, space: 90, incrs: timed ? steps : undefined, values: (plot, ticks, i, space, step) => ticks.map(tick => clock(tick, step)) }),
        valueAxis(format),
      ],
      cursor: { y: false, sync: { key: "timeline", setSeries: false }, drag: { setScale: false }, bind: { dblclick: () => () => show(start, end) } },
      hooks: {
        setSelect: [plot => {
          const { left, width } = plot.select;
          if (width > 2) show(plot.posToVal(left, "x"), plot.posToVal(left + width, "x"));
          plot.setSelect({ width: 0 }, false);
        }],
      },
      series: [
        { label: timed ? "Time" : "Event", value: (plot, value) => value == null ? "–" : clock(value, 1) },
        ...lines.map(line => series(line.label, line.tone, format, style(line))),
      ],
    }, uPlot.join(lines.map(line => [line.x, line.y]))));
  }

  const area = line => line.model
    ? { dash: [6, 4], width: line.tone === "model" ? 1.75 : 1, show: line.tone === "model" }
    : { tint: line.tone === "eden" ? 0.12 : 0.25, width: line.tone === "eden" ? 0.75 : 1.5 };
  const marks = line => line.model
    ? { paths: () => null, points: { show: true, size: 5, width: 1, fill: "#0000", stroke: () => rgba(colour("model"), line.x.length > 500 ? 0.25 : 0.8) } }
    : { paths: stems, width: line.tone === "full" ? 3 : 1.25, points: { show: line.tone === "full", size: 8, fill: () => colour("full") } };

  add("Heap", spaces, 270, bytes, area);
  add("Pauses", pauses, 130, millis, marks);
  add("Metaspace", metaspace, 100, bytes, area);
  show(start, end);
});

/** A vertical line for each value. */
function stems(plot, index, first, last) {
  const stroke = new Path2D();
  for (let i = first; i <= last; i++) {
    if (plot.data[index][i] == null) continue;
    const x = plot.valToPos(plot.data[0][i], "x", true);
    stroke.moveTo(x, plot.valToPos(0, "y", true));
    stroke.lineTo(x, plot.valToPos(plot.data[index][i], "y", true));
  }
  return { stroke };
}
