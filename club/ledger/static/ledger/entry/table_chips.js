// The row of tables.
import { read, write } from "../outbox/store.js";
import { repeat, setText } from "./fields.js";
import { form, house, on, slip } from "./form.js";

const TABLE = "jancho:table";
const template = form.querySelector(".tables template");
const adding = document.getElementById("new-table");
const numbers = [];

export function drawTables(begun = []) {
  // A table that turns up later goes last, so that no chip moves.
  const known = new Set([1, slip.table ?? 1, ...begun, ...house.tables.map((each) => each.slip.table)]);
  numbers.push(...[...known].filter((number) => !numbers.includes(number)).sort((a, b) => a - b));
  repeat(template, numbers.length).forEach((chip, index) => {
    const number = numbers[index];
    chip.dataset.table = number;
    setText(chip.firstElementChild, tableName(number));
    chip.lastElementChild.hidden = number === slip.table || !begun.includes(number);
    if (number === slip.table) chip.setAttribute("aria-current", "true");
    else chip.removeAttribute("aria-current");
  });
  let free = 1;
  while (numbers.includes(free)) free += 1;
  adding.dataset.table = free;
  adding.hidden = free > house.most_tables;
}

export const tableName = (number) => template.dataset.name.replace("{number}", number);

// The one that the address names, or else the one that this device last used.
export function lastTable() {
  const asked = Math.floor(new URLSearchParams(location.search).get("table"));
  return asked >= 1 && asked <= house.most_tables ? asked : (read(TABLE) ?? 1);
}

on("slip:load", () => {
  if (!slip.seen && !house.is_round) write(TABLE, slip.table);
  requestAnimationFrame(() => {
    const chip = form.querySelector(".tables [aria-current]");
    const row = template.parentElement;
    const left = chip?.offsetLeft - row.scrollLeft;
    if (left < 0 || left + chip?.offsetWidth > row.clientWidth) row.scrollLeft = chip.offsetLeft - row.clientWidth / 2;
  });
});
