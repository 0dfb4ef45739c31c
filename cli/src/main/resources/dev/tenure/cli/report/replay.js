// One collection at a time: the heap as dots, which die or move.

view("replay", (host, { regionBytes, steps }) => {
  const WIDTH = 1180;
  const stage = el("svg", { class: "stage", viewBox: `0 0 ${WIDTH} 250`, "aria-hidden": true });
  const title = el("h3", { id: "step", "aria-live": "polite" });
  const scale = el("p", { class: "note" });
  const details = el("div", { class: "pair" });
  const slider = el("input", { type: "range", min: 0, max: steps.length - 1, "aria-label": "Collection", oninput: () => go(+slider.value) });
  const player = button("Play", () => play(!playing), { "aria-pressed": false });
  const promoted = steps.map(step => step.moves.reduce((sum, move) => sum + (move.rule && move.rule !== "full-compaction" ? move.bytes : 0), 0));
  let index = promoted.indexOf(Math.max(...promoted));
  let playing, moving;

  function play(on) {
    clearInterval(playing);
    playing = on ? setInterval(() => index + 1 < steps.length ? go(index + 1) : play(false), 2400) : null;
    player.setAttribute("aria-pressed", on);
    if (on) go(index);
  }

  function go(to) {
    index = Math.max(0, Math.min(steps.length - 1, to));
    slider.value = index;
    const step = steps[index];
    title.textContent = step.title;
    details.replaceChildren(
      el("div", {}, table(["What moved, and why", ">Bytes"], step.moves.map(move => [
        [el("span", { class: "key " + (move.rule ?? move.to) }, move.why), ...move.sites.map(site => el("div", { class: "note code" }, site))],
        bytes(move.bytes)]))),
      el("div", {}, table(["Space", ">Before", ">After", ">Capacity"], Object.entries(step.spaces).map(([name, space]) => [
        el("span", { class: "key " + name }, name), bytes(space.before), bytes(space.after), space.capacity > 0 ? bytes(space.capacity) : "–"])),
      el("p", { class: "note" }, step.ages)));
    animate(step, regionBytes > 0 ? regionLayout(step, regionBytes, WIDTH) : spaceLayout(step, WIDTH));
  }

  function animate(step, layout) {
    const dots = amount => amount > 0 ? Math.max(1, Math.round(amount / layout.dotBytes)) : 0;
    const put = (dot, space, slot) => dot.style.transform = `translate(${layout.slot(space, slot).map(px => px + "px")})`;
    const held = {};
    for (const name of ["eden", "survivor", "old", "humongous"]) {
      held[name] = Array.from({ length: dots(step.spaces[name]?.before) }, (_, slot) => {
        const dot = el("circle", { r: layout.radius, class: name });
        put(dot, name, slot);
        return dot;
      });
    }
    stage.replaceChildren(...layout.shapes, ...Object.values(held).flat());
    scale.textContent = `A dot is ${bytes(layout.dotBytes)}, and any move gets at least one. Faint dots died, and ringed ones went to old. ${layout.note}`;

    // Which objects moved is known only by site, so take dots from all over the space.
    const take = space => space.splice(1000003 % (space.length || 1), 1)[0];
    clearTimeout(moving);
    moving = setTimeout(() => {
      const young = move => /threshold/.test(move.rule) ? [held.survivor, held.eden] : [held.eden, held.survivor];
      const arrivals = { survivor: [], old: [] };
      for (const move of step.moves) {
        for (let n = dots(move.bytes); n > 0; n--) {
          if (move.from !== "young") take(held[move.from])?.setAttribute("class", "freed");
          else if (move.to !== "dead") arrivals[move.to].push([take(young(move).find(space => space.length) ?? []), move.rule ?? move.to]);
        }
      }
      [...held.survivor, ...held.eden.slice(dots(step.spaces.eden.after))].forEach(dot => dot.setAttribute("class", "dead"));
      held.old.forEach((dot, slot) => put(dot, "old", slot));
      for (const [to, space, first] of [["survivor", "to", 0], ["old", "old", held.old.length]]) {
        arrivals[to].filter(([dot]) => dot).forEach(([dot, tone], slot) => {
          dot.setAttribute("class", to === "old" ? tone + " promoted" : tone);
          put(dot, space, first + slot);
        });
      }
    }, 600);
  }

  host.append(
    el("div", { class: "tools" },
      el("span", { class: "group" }, button("Previous", () => go(index - 1)), button("Next", () => go(index + 1), { id: "next" }), button("Again", () => go(index)), player),
      slider),
    title, stage, scale, details);
  go(index);
});

/** Eden, the two survivor spaces and old side by side, each as wide as it is large. */
function spaceLayout({ spaces }, width) {
  const [PITCH, ROWS, GAP, TOP] = [16, 13, 14, 26];
  const boxes = [["eden", "Eden", "eden"], ["survivor", "From", "survivor"], ["to", "To", "survivor"], ["old", "Old", "old"]];
  const sizes = boxes.map(([, , space]) => Math.max(...Object.values(spaces[space])));
  const columns = Math.floor((width - 4 * GAP) / PITCH) - 9;
  const dotBytes = sizes.reduce((a, b) => a + b) / (columns * ROWS);
  const left = {};
  let x = 1;
  const shapes = boxes.flatMap(([name, label, space], i) => {
    const wide = Math.max(2, Math.ceil(sizes[i] / dotBytes / ROWS)) * PITCH + 8;
    left[name] = x;
    x += wide + GAP - 4;
    return [el("rect", { x: left[name], y: TOP, width: wide, height: ROWS * PITCH + 8, rx: 6, class: space }), el("text", { x: left[name] + 2, y: TOP - 8 }, label)];
  });
  const slot = (name, i) => [left[name] + 4 + (Math.floor(i / ROWS) + 0.5) * PITCH, TOP + 4 + (ROWS - i % ROWS - 0.5) * PITCH];
  return { shapes, slot, dotBytes, radius: 5.5, note: "" };
}

/** G1's regions: old from the bottom of the heap and young from its top, as G1 takes them. */
function regionLayout({ spaces, heapBytes }, regionBytes, width) {
  const used = name => spaces[name] ? Math.max(spaces[name].before, name === "old" ? spaces.old.after : 0) : 0;
  const parts = [["humongous", "H", used("humongous")], ["old", "O", used("old")], ["to", "S", spaces.survivor.after], ["survivor", "S", used("survivor")], ["eden", "E", used("eden")]];
  const perCell = 2 ** Math.max(0, Math.ceil(Math.log2(heapBytes / regionBytes / 256)));
  const cellBytes = perCell * regionBytes;
  const lengths = parts.map(([, , amount]) => Math.ceil(amount / cellBytes));
  const taken = lengths.reduce((a, b) => a + b);
  const cells = Math.max(taken, Math.ceil(heapBytes / cellBytes));
  const rows = Math.max(1, Math.round(Math.sqrt(cells * 240 / width)));
  const columns = Math.ceil(cells / rows);
  const side = Math.min((width - 2) / columns, 244 / rows);
  const corner = cell => [1 + Math.floor(cell / rows) * side, 3 + cell % rows * side];
  const first = {};
  const roles = [];
  parts.forEach(([name, letter], i) => {
    if (name === "to") roles.push(...Array(cells - taken).fill(["", ""]));
    first[name] = roles.length;
    roles.push(...Array(lengths[i]).fill([name === "to" ? "survivor" : name, letter]));
  });
  const shapes = roles.flatMap(([role, letter], cell) => {
    const [x, y] = corner(cell);
    return [el("rect", { x, y, width: side - 3, height: side - 3, rx: 3, class: role }), el("text", { x: x + 2, y: y + 10, style: "font-size:9px" }, letter)];
  });
  function slot(name, i) {
    const [x, y] = corner(first[name] + Math.floor(i / 4));
    return [x + side * (0.38 + 0.3 * (i % 2)), y + side * (0.68 - 0.3 * (i >> 1 & 1))];
  }
  const note = `A square is ${perCell === 1 ? "a region" : perCell + " regions"}: E eden, S survivor, O old, H humongous. Their places are schematic.`;
  return { shapes, slot, dotBytes: cellBytes / 4, radius: side / 8.5, note };
}
