"use strict";
const plainly = text => text.toLowerCase().replaceAll("ё", "е");

// A cell sorts by the first number in it; those with none go last, whichever way round.
function figure(cell) {
  const thousands = document.documentElement.lang === "ru" ? /\s/g : /[\s,]/g;
  const found = (cell?.textContent ?? "").replace(thousands, "").match(/-?\d+([.,]\d+)?/);
  return found ? Number(found[0].replace(",", ".")) : null;
}

function sortBy(header, rows) {
  const column = header.cellIndex, numbers = header.classList.contains("n");
  const down = header.ariaSort ? header.ariaSort === "ascending" : numbers, way = down ? -1 : 1;
  for (const other of header.parentNode.cells) other.ariaSort = null;
  header.ariaSort = down ? "descending" : "ascending";
  const words = row => row.cells[column]?.textContent.trim() ?? "";
  rows.sort((one, other) => {
    if (!numbers) return way * words(one).localeCompare(words(other));
    const [a, b] = [one, other].map(row => figure(row.cells[column]));
    return a === null || b === null ? (a === null) - (b === null) : way * (a - b);
  });
  rows[0].parentNode.append(...rows);
}

function addFilter(above, items) {
  const box = document.getElementById("filter").content.firstChild.cloneNode();
  box.oninput = () => items.forEach(item => {
    item.hidden = !plainly(item.textContent).includes(plainly(box.value.trim()));
  });
  above.before(box);
}

for (const table of document.querySelectorAll(".scroll > table:not(.heat)")) {
  const [head, ...rows] = table.rows;
  if (rows.length > 7) addFilter(table.parentNode, rows);
  for (const header of rows.length > 1 ? head.cells : []) {
    header.tabIndex = 0;
    header.classList.add("sorts");
    header.onclick = () => sortBy(header, rows);
    header.onkeydown = event => event.key === "Enter" && sortBy(header, rows);
  }
}
for (const cards of document.querySelectorAll(".cards")) addFilter(cards, [...cards.children]);

// A phone has no hover, so a cell's figures are also written out under its table.
for (const table of document.querySelectorAll(".heat")) {
  table.onclick = table.onmouseover = ({target}) => {
    if (!target.matches("td[title]")) return;
    const names = [target.parentNode.cells[0], table.rows[0].cells[target.cellIndex]];
    const detail = table.closest("figure").querySelector(".detail");
    detail.textContent = `${names.map(name => name.textContent).join(" – ")}: ${target.title}`;
  };
}

// A link must not lead to a card that a filter has hidden, and paper cannot be unfolded.
addEventListener("hashchange", () => {
  const card = document.querySelector(":target");
  if (card?.hidden) { card.hidden = false; card.scrollIntoView(); }
});
addEventListener("beforeprint", () => document.querySelectorAll("details").forEach(part => { part.open = true; }));
