"use strict";
// Stack each table that is too wide for its place. The report and the studio share this.
function fitTables() {
  const tables = [...document.querySelectorAll(".scroll > table:not(.heat)")];
  for (const table of tables) table.classList.remove("stacked");
  for (const table of tables.filter(table => table.offsetWidth > table.parentNode.clientWidth + 1)) {
    const [head, ...rows] = table.rows;
    for (const cell of rows.flatMap(row => [...row.cells]))
      cell.dataset.title = cell.colSpan > 1 ? "" : head.cells[cell.cellIndex]?.textContent ?? "";
    table.classList.add("stacked");
  }
}
addEventListener("resize", fitTables);
addEventListener("toggle", fitTables, true);
