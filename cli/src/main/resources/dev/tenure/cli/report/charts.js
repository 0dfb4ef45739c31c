// uPlot, in the page's colours and at its width.

const POWERS_OF_TWO = Array.from({ length: 45 }, (_, power) => 2 ** power);

function axis(format, options) {
  return {
    stroke: () => colour("soft"),
    grid: { stroke: () => colour("line"), width: 1 },
    ticks: { show: false },
    font: "12px Inter, system-ui, sans-serif",
    values: (plot, ticks) => ticks.map(tick => tick == null ? "" : format(tick)),
    ...options,
  };
}

const valueAxis = format => axis(format, { size: 68, space: 32, ...(format === bytes && { incrs: POWERS_OF_TWO }) });
const fromZero = { range: (plot, min, max) => [0, (max || 1) * 1.06] };

function series(label, tone, format, { tint, ...options } = {}) {
  return {
    label,
    stroke: () => colour(tone),
    fill: tint ? () => rgba(colour(tone), tint) : undefined,
    width: 1.5,
    points: { show: false },
    value: (plot, value) => value == null ? "–" : format(value),
    ...options,
  };
}

function rgba(hex, alpha) {
  return hex + Math.round(255 * alpha).toString(16).padStart(2, "0");
}

/** Draws a chart in a host that is already on the page. */
function chart(host, description, options, columns) {
  const frame = el("div", { role: "group", "aria-label": description });
  host.append(frame);
  const plot = new uPlot({ width: frame.clientWidth, padding: [10, 24, 0, 0], ...options }, columns, frame);
  for (const name of [...frame.querySelectorAll(".u-series:not(.edge) th")].slice(1)) {
    name.tabIndex = 0;
    name.addEventListener("keydown", event => event.key === "Enter" && name.click());
  }
  new ResizeObserver(() => {
    if (frame.clientWidth > 0 && frame.clientWidth !== plot.width) plot.setSize({ width: frame.clientWidth, height: options.height });
  }).observe(frame);
  addEventListener("theme", () => frame.isConnected && plot.redraw(false));
  return plot;
}
