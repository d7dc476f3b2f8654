// The day sheet. The server draws the saved rows, and they are set under this device's own columns.
import { steadily } from "../outbox/steady.js";
import { setText } from "./fields.js";
import "./events.js";
import "./places.js";
import "./players.js";
import { on, onClick, slip } from "./form.js";
import * as saving from "./saving.js";
import { fitGrids } from "./sheet_width.js";
import { addColumn, isBegun, playerIn } from "./slip.js";
import { tableName } from "./table_chips.js";
import * as tables from "./tables.js";

const saved = document.getElementById("saved-rows");
const section = document.getElementById("typed-into");
const table = section.querySelector("table");
const typingRow = section.querySelector("tbody.typing");
let shownHtml = null;
let arranged = null;

const gridOf = ({ table, players }) => saved.querySelector(`[data-grid="${table}.${players}"]`);

function playersOf(grid, which = "[data-member]") {
  return [...(grid?.querySelectorAll(which) ?? [])].map(({ dataset, textContent }) => ({
    member: Number(dataset.member),
    name: textContent,
    pays_no_fee: "paysNoFee" in dataset,
  }));
}

// Someone who has played here from another device gets a column, but a box only when the table is opened again.
function arrange() {
  const grid = gridOf(slip);
  const played = playersOf(grid).map((player) => player.member);
  const own = slip.columns.map((column) => column.member);
  const order = [...own, ...played.filter((member) => !own.includes(member))];
  const signature = `${slip.table}.${slip.players}:${order}`;
  if (signature === arranged) return;
  arranged = signature;

  // A print has the saved tables in their order, whichever is open for typing.
  for (const each of saved.querySelectorAll("[data-grid]")) each.classList.toggle("print-only", each === grid);
  for (const part of section.querySelectorAll("[data-copied]")) part.remove();
  const [head, body, foot] = [...(grid?.querySelector("table").children ?? [])].map((part) => copyOf(part, played, order));
  if (grid) {
    typingRow.before(head, body);
    typingRow.after(foot);
    table.parentElement.after(...[...grid.querySelectorAll(".footnote")].map(marked));
  }
  for (const filler of typingRow.querySelectorAll(".balance")) filler.colSpan = order.length - own.length + 1;
  // The columns of those who have played stay as the paper has them.
  typingRow.querySelectorAll("[data-pick]").forEach((who, index) => (who.disabled = played.includes(own[index])));
  setText(section.querySelector("h2"), tableName(slip.table));
  setText(document.getElementById("row-number"), String((body?.querySelectorAll("tr").length ?? 0) + 1));
  fitGrids();
}

function marked(element) {
  const copy = element.cloneNode(true);
  copy.dataset.copied = "";
  return copy;
}

// Blanks side by side come as one cell, which is taken out: the columns may be in another order here.
function oneForEachColumn(cell) {
  if (cell.colSpan === 1) return [cell];
  cell.remove();
  return Array(cell.colSpan).fill(null);
}

function copyOf(part, played, order) {
  const copy = marked(part);
  for (const row of copy.rows) {
    const cells = [...row.cells].slice(1, -1).flatMap(oneForEachColumn);
    const cellOf = (member) => cells[played.indexOf(member)] ?? document.createElement("td");
    row.lastElementChild.before(...order.map(cellOf));
  }
  return copy;
}

function addThoseWhoPlayed(to) {
  for (const player of playersOf(gridOf(to), "[data-member]:not([data-no-box])")) addColumn(to, player);
}

on("slip:reopening", ({ detail: reopened }) => {
  if (reopened.table !== slip.table || reopened.players !== slip.players) return;
  for (const column of slip.columns) if (column.member) addColumn(reopened, playerIn(column));
});
on("slip:opening", ({ detail }) => addThoseWhoPlayed(detail));
on("slip:load", arrange);
on("slip:load", fitGrids);
on("slip:edit", arrange);

on("slip:refreshed", ({ detail: { html } }) => {
  if (html === shownHtml) return;
  steadily(saved, () => {
    const isUnfolded = saved.querySelector("details")?.open;
    saved.innerHTML = shownHtml = html;
    if (isUnfolded) saved.querySelector("details")?.toggleAttribute("open");
    arranged = null;
    arrange();
  });
});

// The day has ended since this sheet was opened, and its next game is today's.
onClick("data-dated", (day) => day || isBegun(slip) || location.assign(document.querySelector(".to-day").href));

addEventListener("resize", fitGrids);
tables.start();
saving.start();
