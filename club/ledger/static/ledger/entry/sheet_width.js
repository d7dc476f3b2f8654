// Keeps the day sheet from scrolling sideways. sheet.css draws a grid that "fits", and one that "wraps".
const NUMBER_REMS = 2.25;
const COLUMN_REMS = 3.75;
const FEWEST_ACROSS = 4;

export function fitGrids() {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  for (const box of document.querySelectorAll(".grid:not(.print-only) .scrolls")) {
    box.classList.remove("wraps", "fits");
    const table = box.querySelector("table");
    box.classList.add(table.offsetWidth <= box.clientWidth + 1 ? "fits" : "wraps");
    const across = Math.max(FEWEST_ACROSS, Math.floor((box.clientWidth / rem - NUMBER_REMS) / COLUMN_REMS));
    table.style.setProperty("--across", across);
    placeBoxes(table.querySelectorAll(".typing tr"), across);
  }
}

// Names and boxes are two rows of the table. Wrapped, their lines take turns.
function placeBoxes(rows, across) {
  rows.forEach((row, turn) => {
    [...row.cells].slice(1).forEach((cell, index) => {
      cell.style.gridArea = `${2 * Math.floor(index / across) + turn + 1} / ${(index % across) + 2}`;
    });
  });
}
