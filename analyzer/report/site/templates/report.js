"use strict";
const plainly = text => text.toLowerCase().replaceAll("ё", "е");

// A cell sorts by the first number in it; those with none go last, whichever way round.
function figure(cell) {
  const thousands = document.documentElement.lang === "ru" ? /\s/g : /[\s,]/g;
  const found = (cell?.textContent ?? "").replace(thousands, "").match(/-?\d+([.,]\d+)?/);
  return found ? Number(found[0].replace(",", ".")) : null;
}

function sortBy(header, rows) {
  const column = header.cellIndex;
  const numbers = header.classList.contains("n");
  // A second click reverses the order. At the first, numbers go down and words go up.
  const down = header.ariaSort ? header.ariaSort === "ascending" : numbers;
  const way = down ? -1 : 1;
  for (const other of header.parentNode.cells) other.ariaSort = null;
  header.ariaSort = down ? "descending" : "ascending";
  const words = row => row.cells[column]?.textContent.trim() ?? "";
  rows.sort((one, other) => {
    if (!numbers) return way * words(one).localeCompare(words(other));
    const [a, b] = [one, other].map(row => figure(row.cells[column]));
    if (a === null && b === null) return 0;
    if (a === null) return 1;
    if (b === null) return -1;
    return way * (a - b);
  });
  rows[0].parentNode.append(...rows);
}

// A name that matches counts before a mention in another's text.
function addFilter(above, items) {
  const [box, nothing] = document.getElementById("filter").content.cloneNode(true).children;
  box.oninput = () => {
    const holds = element => plainly(element.textContent).includes(plainly(box.value.trim()));
    const named = items.filter(item => [...item.querySelectorAll("h3, h3 + .quiet")].some(holds));
    const found = new Set(named.length ? named : items.filter(holds));
    for (const item of items) item.hidden = !found.has(item);
    nothing.hidden = found.size > 0;
  };
  above.before(box);
  above.after(nothing);
}

for (const table of document.querySelectorAll(".scroll > table:not(.heat)")) {
  const [head, ...rows] = table.rows;
  if (rows.length > 7) addFilter(table.parentNode, rows);
  if (rows.length < 2) continue;
  for (const header of head.cells) {
    header.tabIndex = 0;
    header.classList.add("sorts");
    header.onclick = () => sortBy(header, rows);
    header.onkeydown = event => event.key === "Enter" && sortBy(header, rows);
  }
}
for (const cards of document.querySelectorAll(".cards")) addFilter(cards, [...cards.children]);

// A cell's figures appear beside it, for the pointer, a tap or the keyboard.
const detail = document.querySelector(".detail");
function describe(cell) {
  const names = [cell.parentNode.cells[0], cell.closest("table").rows[0].cells[cell.cellIndex]];
  detail.textContent = `${names.map(name => name.textContent).join(" – ")}: ${cell.dataset.detail}`;
  detail.hidden = false;
  const at = cell.getBoundingClientRect();
  const {width, height} = detail.getBoundingClientRect();
  detail.style.left = `${Math.max(Math.min(at.left, document.documentElement.clientWidth - width - 4), 4)}px`;
  detail.style.top = `${at.top > height + 8 ? at.top - height - 4 : at.bottom + 4}px`;
}
for (const table of document.querySelectorAll(".heat")) {
  const cells = [...table.querySelectorAll("td[data-detail]")];
  cells.forEach((cell, n) => { cell.tabIndex = n ? -1 : 0; });
  for (const kind of ["focusin", "mouseover"])
    table.addEventListener(kind, ({target}) => target.dataset.detail && describe(target));
  for (const kind of ["focusout", "mouseleave"]) table.addEventListener(kind, () => { detail.hidden = true; });
  table.onkeydown = event => {
    const [down, right] = {ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1]}[event.key] ?? [];
    if (down === undefined || !event.target.dataset.detail) return;
    const next = table.rows[event.target.parentNode.rowIndex + down]?.cells[event.target.cellIndex + right];
    if (next?.dataset.detail) next.focus();
    event.preventDefault();
  };
}
addEventListener("scroll", () => {
  if (document.activeElement.dataset.detail) describe(document.activeElement);
  else detail.hidden = true;
}, true);

// A wide chart scrolls on a phone, under a copy of its left edge that holds the names.
for (const picture of document.querySelectorAll(".picture")) {
  if (picture.dataset.names < 12) continue;
  const edge = Object.assign(document.createElement("div"), {className: "names", ariaHidden: "true"});
  edge.style.width = `${7 * picture.dataset.names}px`;
  edge.append(picture.firstChild.cloneNode());
  picture.append(edge);
}

// A link must not lead to a card that a filter has hidden, and paper cannot be unfolded.
addEventListener("hashchange", () => {
  const card = document.querySelector(":target");
  if (card?.hidden) { card.hidden = false; card.scrollIntoView(); }
});
fitTables();
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach(part => { part.open = true; }));
