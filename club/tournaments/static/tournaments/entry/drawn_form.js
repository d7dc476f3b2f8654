// The entry form for drawn tables. Its players are fixed, and it closes once a table has its result.
import "../../ledger/entry/fields.js";
import "../../ledger/entry/events.js";
import "../../ledger/entry/places.js";
import "../../ledger/entry/dealer.js";
import "../../ledger/entry/date_field.js";
import "./seats.js";
import { emit, form, house, on, slip } from "../../ledger/entry/form.js";
import * as saving from "../../ledger/entry/saving.js";
import { isBegun } from "../../ledger/entry/slip.js";
import * as tables from "../../ledger/entry/tables.js";
import * as store from "../../ledger/outbox/store.js";

const ANSWERED = { saved: "in", waiting: "waiting", undone: "out" };
const held = () => store.games().filter((game) => game.page === location.pathname && game.state !== "draft");
const heard = new Set(held().map((game) => game.id + game.state));
const seatsOf = ({ columns }) => String(columns.map((column) => column.member).sort());

const heldAt = (table) => held().findLast((game) => game.slip.table === table);

// "out", "sending", "refused", "waiting", "in" or "dropped". This device knows of its own games first.
export function stateOf(table) {
  const game = heldAt(table);
  if (game?.state === "unsent") return game.action === "undo" ? "out" : "sending";
  return game?.state === "refused" && house.states[table] === "out" ? "refused" : house.states[table];
}

export const isOut = (table) => ["out", "refused"].includes(stateOf(table));

// What is half typed stays in sight, even if someone else was quicker.
function draw() {
  form.classList.toggle("closed", !isOut(slip.table) && !isBegun(slip));
  emit("round:change");
}

export function openTable(table) {
  if (stateOf(table) === "refused" && !tables.hasDraftAt(table)) saving.open(heldAt(table));
  else tables.openTable(table);
}

document.addEventListener("outbox:change", () => {
  for (const game of held().filter(({ id, state }) => !heard.has(id + state))) {
    heard.add(game.id + game.state);
    if (game.state in ANSWERED) house.states[game.slip.table] = ANSWERED[game.state];
    if (game.state !== "unsent") tables.refresh();
  }
  draw();
});

on("slip:refreshed", ({ detail }) => {
  house.states = detail.states;
  const drawn = house.tables.find((each) => each.slip.table === slip.table) ?? house.tables[0];
  if (!isBegun(slip) && seatsOf(drawn.slip) !== seatsOf(slip)) tables.openTable(drawn.slip.table);
  draw();
});
on("slip:cleared", () => tables.openTable(slip.table));
on("slip:load", draw);

export function start(table) {
  tables.start(table);
  saving.start();
}
