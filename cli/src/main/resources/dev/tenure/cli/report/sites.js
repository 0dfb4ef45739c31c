// The table of sites. Each row opens on its survival curve, its stack and its objects' layout.

view("sites", (host, sites) => {
  const PAGE = 15;
  const known = value => value == null ? "?" : bytes(value);
  const columns = [
    ["Site", site => site.name],
    ["Allocates", site => site.what],
    [">Allocated", site => site.allocated, bytes],
    [">Promoted", site => site.promoted, known],
    [">Live", site => site.live, known],
    // Only a recording with the probes knows these.
    ...sites.some(site => site.eliminated != null) ? [[">Eliminated", site => site.eliminated, bytes]] : [],
    [">Median life", site => site.lifeOrder, (order, site) => site.life],
    ["Main rule", site => site.rules[0]?.rule ?? ""],
  ];
  const grid = table(columns.map(([heading]) => heading), []);
  const filter = el("input", { type: "search", placeholder: "Filter by frame or type", "aria-label": "Filter sites", oninput: draw });
  const more = button("", () => { limit += 100; draw(); });
  let limit = PAGE;

  function draw() {
    const query = filter.value.trim().toLowerCase();
    const found = sites.filter(site => [site.type, site.name, ...site.stack].some(text => text.toLowerCase().includes(query)));
    grid.tBodies[0].replaceChildren(...found.slice(0, limit).map(row));
    more.hidden = found.length <= limit;
    more.textContent = `Show more of ${count(found.length)}`;
  }

  function row(site) {
    const rule = site.rules[0]?.rule;
    const opener = button(site.name, () => toggle(site, line, opener), { class: "plain site code", "aria-expanded": false });
    const line = el("tr", {},
      el("td", {}, opener),
      el("td", { class: "code", title: site.type }, site.what),
      columns.slice(2, -1).map(([, key, format]) => el("td", { class: "number" }, format(key(site), site))),
      el("td", { style: "white-space:nowrap" }, rule && el("span", { class: "key " + rule }, rule)));
    return line;
  }

  function toggle(site, line, opener) {
    const open = opener.getAttribute("aria-expanded") === "false";
    opener.setAttribute("aria-expanded", open);
    if (!open) return line.nextElementSibling.remove();
    const curve = el("div");
    const layout = site.layout && [
      el("h3", {}, site.layout.caption),
      table([">Offset", ">Bytes", "Field"], site.layout.parts.map(part => [count(part.offset), count(part.bytes), el("code", {}, part.name)])),
    ];
    const rules = site.rules.length ? [
      el("h3", {}, "Into the old generation"),
      table(["Rule", ">Bytes"], site.rules.map(part => [el("span", { class: "key " + part.rule }, part.rule), bytes(part.bytes)])),
    ] : null;
    const stack = el("ol", { class: "stack code", tabindex: 0 }, site.stack.map(frame => el("li", { class: isJdk(frame) ? "jdk" : "" }, frame)));
    // Without the containment, a long frame would widen the whole table.
    line.after(el("tr", { class: "detail" }, el("td", { colspan: columns.length }, el("div", { class: "pair", style: "contain:inline-size" },
      el("div", {}, curve, rules), el("div", {}, el("h3", {}, "Its heaviest stack"), stack, layout)))));
    if (site.survival) survivalChart(curve, site.survival);
  }

  sortable([...grid.tHead.rows[0].cells], (column, compare) => {
    const key = columns[column][1];
    sites.sort((a, b) => compare(key(a), key(b)));
    draw();
  });
  host.append(el("div", { class: "tools" }, filter), el("div", { class: "scroll" }, grid), el("div", { class: "tools" }, more));
  draw();
});

function survivalChart(host, { x, y }) {
  host.append(el("h3", {}, "Share still alive, by time since allocation"));
  chart(host, "Survival curve", {
    height: 170,
    scales: { x: { time: false, distr: 3 }, y: { range: [0, 1] } },
    axes: [axis(millis, { size: 28, grid: { show: false }, filter: (plot, ticks) => ticks.map(tick => /^[0.]*10*$/.test(tick) ? tick : null) }), valueAxis(percent)],
    cursor: { y: false, drag: { x: false } },
    series: [series("Age", "soft", millis), series("Alive", "old", percent, { tint: 0.2 })],
  }, [x, y]);
}
