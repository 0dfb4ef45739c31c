// The flame graph. Its frames are buttons, so that the keyboard and screen readers reach them.

view("flame", (host, { names, parents, labels, types, measures }) => {
  const ROW = 20;
  const NARROWEST = 0.002;
  const typeNames = new Set(types);
  const totals = Object.fromEntries(Object.entries(measures).map(([key, own]) => [key, own.reduce((a, b) => a + b, 0)]));
  const graph = el("div", { class: "flame", onkeydown: walk });
  const status = el("p", { class: "status code" });
  const matched = el("span", { class: "note", id: "matched", "aria-live": "polite" });
  const search = el("input", { type: "search", placeholder: "Search frames", "aria-label": "Search frames", oninput: () => draw() });
  let measure = totals.promoted > 0 ? "promoted" : "allocated";
  let inverted = false;
  let root, focus;

  const node = (name, parent) => ({ name, parent, depth: parent ? parent.depth + 1 : 0, value: 0, children: new Map() });

  function rebuild() {
    focus = root = node(-1, null);
    measures[measure].forEach((value, leaf) => {
      if (!value) return;
      const path = [];
      for (let i = leaf; i >= 0; i = parents[i]) path.push(labels[i]);
      let at = root;
      root.value += value;
      for (const name of inverted ? path : path.reverse()) {
        if (!at.children.has(name)) at.children.set(name, node(name, at));
        at = at.children.get(name);
        at.value += value;
      }
    });
    draw();
  }

  const nameOf = frame => frame.parent ? names[frame.name] : "all " + measure;
  const describe = frame => `${nameOf(frame)}: ${bytes(frame.value)}, ${percent(frame.value / root.value)}`;
  const largestFirst = frame => [...frame.children.values()].sort((a, b) => b.value - a.value);

  function draw() {
    const query = search.value.trim().toLowerCase();
    const matches = frame => query && frame.parent && nameOf(frame).toLowerCase().includes(query);
    const matching = frame => matches(frame) ? frame.value : [...frame.children.values()].reduce((sum, child) => sum + matching(child), 0);
    matched.textContent = query && root.value ? `${percent(matching(root) / root.value)} matches` : "";
    const boxes = [];
    let rows = 1;

    function box(frame, left, width, extra) {
      const kind = matches(frame) ? "match" : typeNames.has(frame.name) ? "type" : !frame.parent || isJdk(nameOf(frame)) ? "jdk" : "";
      const tell = () => status.textContent = describe(frame);
      frame.box = button(width < 0.015 ? "" : withoutPackage(nameOf(frame)), () => zoom(frame), {
        class: `frame ${kind} ${extra}`, title: describe(frame), tabindex: frame === focus ? 0 : -1, onfocus: tell, onmouseenter: tell,
        style: `left:${100 * left}%;width:${100 * width}%;top:${frame.depth * ROW}px`,
      });
      frame.box.frame = frame;
      boxes.push(frame.box);
      rows = Math.max(rows, frame.depth + 1);
    }

    function place(frame, left) {
      box(frame, left, frame.value / focus.value, "");
      for (const child of largestFirst(frame)) {
        if (child.value / focus.value < NARROWEST) break;
        place(child, left);
        left += child.value / focus.value;
      }
    }

    if (root.value) {
      for (let above = focus.parent; above; above = above.parent) box(above, 0, 1, "above");
      place(focus, 0);
    }
    graph.style.height = rows * ROW + "px";
    graph.replaceChildren(...boxes);
    status.textContent = root.value ? describe(focus) : `Nothing was ${measure}.`;
  }

  function zoom(frame) {
    focus = frame;
    draw();
    frame.box.focus();
  }

  function walk(event) {
    const frame = event.target.frame;
    const siblings = frame.parent ? largestFirst(frame.parent) : [frame];
    const next = {
      ArrowUp: frame.parent, ArrowDown: largestFirst(frame)[0],
      ArrowLeft: siblings[siblings.indexOf(frame) - 1], ArrowRight: siblings[siblings.indexOf(frame) + 1],
    };
    if (event.key === "Escape") zoom(root);
    if (!(event.key in next)) return;
    event.preventDefault();
    next[event.key]?.box?.focus();
  }

  const options = Object.fromEntries(Object.keys(measures).map(key => [key, key[0].toUpperCase() + key.slice(1)]));
  host.append(
    el("div", { class: "tools" },
      choice("Measure", options, measure, key => { measure = key; rebuild(); }),
      choice("Direction", { callers: "From callers", types: "From types" }, "callers", key => { inverted = key === "types"; rebuild(); }),
      search, matched),
    status, el("div", { class: "flame-window" }, graph));
  rebuild();
});
