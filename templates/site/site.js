// Adds a search box and sorting to long lists, and hands a game's dice to the dice page. Every page works without it.
"use strict";

const tables = [...document.querySelectorAll(".long table")];
const rowsOf = table => [...table.rows].slice(1);
const folded = text => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

function addSearchBox() {
  const box = Object.assign(document.createElement("input"), {
    type: "search", className: "search", placeholder: "Search by name, position or team", ariaLabel: "Search",
  });
  box.oninput = () => {
    const wanted = folded(box.value).split(/\s+/);
    for (const row of tables.flatMap(rowsOf)) {
      const text = folded([...row.cells].map(cell => cell.textContent).join(" "));
      const words = [...text.split(" "), ...text.split(/[^a-z0-9]/)];
      // One or two letters are a whole word, such as a position.
      row.hidden = !wanted.every(part => !part || (part.length > 2 ? text.includes(part) : words.includes(part)));
    }
  };
  document.querySelector(".lead").after(box);
}

// A tap sorts figures from the highest and words from A, and a second tap reverses the order.
function makeSortable(table) {
  const original = rowsOf(table), headings = [...table.rows[0].cells];
  headings.forEach((heading, column) => {
    const text = row => row.cells[column]?.textContent ?? "";
    const figure = row => parseFloat(text(row).replace("[", ""));
    const hasFigures = original.some(row => !isNaN(figure(row)));
    const value = row => text(row) == "no limit" ? 1e9 : isNaN(figure(row)) ? -1e9 : figure(row);
    const bySurname = heading.textContent == "Player" && table.querySelector("tr[id]");
    const rising = bySurname ? () => 0 : hasFigures ? (a, b) => value(a) - value(b) : (a, b) => text(a).localeCompare(text(b));
    heading.tabIndex = 0;
    heading.onclick = () => {
      const order = heading.ariaSort ? heading.ariaSort == "ascending" : hasFigures && heading.textContent != "#";
      headings.forEach(other => other.ariaSort = null);
      heading.ariaSort = order ? "descending" : "ascending";
      const rows = bySurname && order ? [...original].reverse() : [...original];
      table.tBodies[0].append(...rows.sort((a, b) => order ? rising(b, a) : rising(a, b)));
    };
    heading.onkeydown = event => { if (event.key == "Enter") heading.click(); };
  });
}

const dice = document.querySelector("pre.dice");
if (dice) {
  document.getElementById("check").hash = encodeURIComponent(dice.textContent);
} else if (tables.length) {
  addSearchBox();
  tables.forEach(makeSortable);
}
