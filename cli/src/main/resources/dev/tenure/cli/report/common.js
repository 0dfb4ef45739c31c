// What the views share. Names from the recorded program reach the page only as text nodes.

const data = JSON.parse(document.getElementById("data").textContent);

/** Makes an element. Attributes named on* are listeners. */
function el(tag, attributes, ...children) {
  const svg = ["svg", "rect", "circle", "text"].includes(tag);
  const node = svg ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(child => child != null));
  return node;
}

const button = (label, onclick, attributes) => el("button", { type: "button", onclick, ...attributes }, label);

/** A row of buttons of which one is pressed. */
function choice(label, options, chosen, choose) {
  const buttons = Object.entries(options).map(([key, text]) =>
    button(text, event => {
      buttons.forEach(other => other.setAttribute("aria-pressed", other === event.currentTarget));
      choose(key);
    }, { "aria-pressed": key === chosen, "data-choice": key }));
  return el("span", { class: "group", role: "group", "aria-label": label }, buttons);
}

/** A table. A heading that starts with ">" is that of a column of numbers. */
function table(headings, rows) {
  const align = column => ({ class: headings[column].startsWith(">") ? "number" : "" });
  return el("table", {},
    el("thead", {}, el("tr", {}, headings.map((text, i) => el("th", align(i), text.replace(/^>/, ""))))),
    el("tbody", {}, rows.map(row => el("tr", {}, row.map((cell, i) => el("td", align(i), cell))))));
}

const figure = value => value !== 0 && Math.abs(value) < 9.95 ? value.toFixed(1) : Math.round(value).toLocaleString("en");
const count = value => Math.round(value).toLocaleString("en");
const percent = share => figure(100 * share) + "%";

function bytes(value) {
  const unit = Math.max(0, Math.min(4, Math.floor(Math.log2(Math.abs(value)) / 10)));
  return (unit ? figure(value / 1024 ** unit) : count(value)) + " " + ["B", "KB", "MB", "GB", "TB"][unit];
}

function millis(value) {
  if (value > 0 && value < 0.1) return figure(value * 1000) + " µs";
  if (value < 1e3) return figure(value) + " ms";
  if (value < 12e4) return figure(value / 1e3) + " s";
  return value < 72e5 ? figure(value / 6e4) + " min" : figure(value / 36e5) + " h";
}

const isJdk = frame => /^(java|javax|jdk|sun|com\.sun(?!\.tools))\./.test(frame);
const withoutPackage = name => name.replace(/^([a-z_][\w]*\.)+(?=[A-Z])/, "");
const colour = name => getComputedStyle(document.documentElement).getPropertyValue("--" + name).trim();

/** Fills a section's view, if the report has the section and its data. */
function view(id, build) {
  const host = document.querySelector(`#${id} .view`);
  if (host && data[id]) build(host, data[id]);
}

/** Lets the headings of a table choose an order. */
function sortable(headings, sort) {
  headings.forEach((heading, column) => heading.replaceChildren(button(heading.textContent, () => {
    const current = heading.getAttribute("aria-sort");
    const descending = current ? current === "ascending" : heading.classList.contains("number");
    headings.forEach(other => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
    sort(column, (a, b) => (descending ? -1 : 1) * (a < b ? -1 : a > b ? 1 : 0));
  }, { class: "plain" })));
}

for (const grid of document.querySelectorAll("table.sortable")) {
  const body = grid.tBodies[0];
  sortable([...grid.tHead.rows[0].cells], (column, compare) => {
    const key = ({ cells: { [column]: cell } }) => cell.dataset.value ? Number(cell.dataset.value) : cell.textContent;
    body.append(...[...body.rows].sort((a, b) => compare(key(a), key(b))));
  });
}

for (const copy of document.querySelectorAll(".copy")) {
  copy.addEventListener("click", () => {
    getSelection().selectAllChildren(copy.previousElementSibling);
    copy.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  });
}

function setDark(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  document.getElementById("theme").setAttribute("aria-pressed", dark);
  dispatchEvent(new Event("theme"));
}

const systemDark = matchMedia("(prefers-color-scheme: dark)");
systemDark.addEventListener("change", () => setDark(systemDark.matches));
document.getElementById("theme").addEventListener("click", () => setDark(document.documentElement.dataset.theme !== "dark"));
setDark(systemDark.matches);
