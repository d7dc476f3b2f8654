// Entering a round, table after table.
import { isOut, openTable, start, stateOf } from "./drawn_form.js";
import { form, hasKeyboard, house, on, onClick, slip } from "../../ledger/entry/form.js";
import { tableName } from "../../ledger/entry/table_chips.js";
import { goOn } from "../../ledger/entry/typing.js";
import { steadily } from "../../ledger/outbox/steady.js";

const list = document.getElementById("round-tables");
const opened = document.getElementById("opened");
const allIn = document.getElementById("all-in");
const jump = document.querySelector("#jump input");
const numbers = () => house.tables.map((each) => each.slip.table);
let version = String(house.version);
let shown = null; // the outcome of which `opened` has a copy

// The next that needs typing, or else approving. After the last comes the first.
function nextAfter(table) {
  const ahead = [...numbers().filter((each) => each > table), ...numbers().filter((each) => each <= table)];
  return ahead.find(isOut) ?? ahead.find((each) => stateOf(each) === "waiting") ?? (table || ahead[0]);
}

function draw() {
  document.getElementById("table-name").textContent = tableName(slip.table);
  for (const chip of form.querySelectorAll(".tables [data-table]")) {
    chip.dataset.state = stateOf(Number(chip.dataset.table)) ?? "none";
  }
  for (const row of list.querySelectorAll("li")) row.classList.toggle("current", Number(row.dataset.number) === slip.table);
  allIn.hidden = !numbers().every((each) => ["in", "dropped"].includes(stateOf(each)));
  const outcome = isOut(slip.table) ? null : list.querySelector(".current .table-outcome");
  if (outcome !== shown) opened.replaceChildren(...(outcome?.cloneNode(true).childNodes ?? []));
  opened.querySelector("[id]")?.removeAttribute("id");
  shown = outcome;
}

function goTo(table) {
  openTable(table);
  scrollTo(0, 0);
  if (isOut(table)) goOn();
  else (opened.querySelector("a, button") ?? jump).focus();
}

on("slip:saved", ({ detail: { byKey } }) => {
  const table = nextAfter(slip.table);
  if (isOut(table) && (byKey || hasKeyboard)) return goTo(table);
  openTable(table);
  // A second Enter lands in the box for a number, and so approves nothing by accident.
  if (hasKeyboard) jump.focus();
});

jump.addEventListener("input", () => jump.setCustomValidity(""));
jump.form.addEventListener("submit", (event) => {
  event.preventDefault();
  const typed = jump.value.normalize("NFKC").trim();
  if (!typed && !allIn.hidden) return allIn.querySelector("a").focus();
  const table = typed ? Number(typed) : nextAfter(slip.table - 1);
  if (numbers().includes(table)) {
    jump.value = "";
    return goTo(table);
  }
  jump.setCustomValidity(jump.dataset.unknown);
  jump.reportValidity();
  jump.select();
});

document.addEventListener("keydown", (event) => {
  const isWriting = event.target.matches("#typed input:not([data-cell], [type=checkbox], [type=radio]), dialog *");
  const step = { PageUp: -1, PageDown: 1 }[event.key];
  if (isWriting || event.isComposing || event.ctrlKey || event.metaKey || !(step || event.key === "/")) return;
  event.preventDefault();
  if (step) goTo(numbers().at((numbers().indexOf(slip.table) + step) % numbers().length));
  else jump.select();
});

// After the form's own handler, which knows nothing of a game that was handed back.
onClick("data-table", (number) => {
  if (stateOf(Number(number)) === "refused") openTable(Number(number));
  scrollTo(0, 0);
});
on("round:change", draw);
on("slip:refreshed", ({ detail }) => {
  if (String(detail.version) === version) return;
  version = String(detail.version);
  steadily(list, () => {
    const hadFocus = opened.contains(document.activeElement);
    list.innerHTML = detail.html;
    draw();
    if (hadFocus) jump.focus();
  });
});

const asked = Number(new URLSearchParams(location.search).get("table"));
start(numbers().includes(asked) ? asked : nextAfter(0));
if (hasKeyboard && !isOut(slip.table)) jump.focus();
