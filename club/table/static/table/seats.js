// Choosing the players of a game that is scored hand by hand. The columns are the seats, from East.
import { setText } from "../ledger/entry/fields.js";
import { edited, form, house, load, on, onClick, slip } from "../ledger/entry/form.js";
import "../ledger/entry/players.js";
import { explain, pointOut, show } from "../ledger/entry/preview.js";
import { withCells } from "../ledger/entry/slip.js";
import { drawTables, lastTable } from "../ledger/entry/table_chips.js";
import { request } from "../ledger/outbox/request.js";

const save = document.getElementById("save");
const changed = new Map(); // by table, so that looking at another undoes nothing
let agreed = ""; // stands for the new scores that are on the screen

function draw() {
  drawTables();
  form.querySelectorAll(".wind").forEach((button, index) => {
    setText(button, house.winds[index]);
    button.classList.toggle("dealer", index === 0);
  });
}

function openTable(table) {
  const last = house.tables.find((each) => each.slip.table === table);
  load(changed.get(table) ?? { ...structuredClone(withCells(last?.slip ?? house.slip)), table });
  changed.set(table, slip);
}

onClick("data-table", (number) => {
  if (!house.seen) return openTable(Number(number));
  slip.table = Number(number);
  edited();
});

onClick("data-first", (position) => {
  slip.columns.push(...slip.columns.splice(0, Number(position)));
  edited({ figures: true });
});

save.addEventListener("click", async () => {
  const fields = { do: "save", slip: JSON.stringify(slip), seen: house.seen ?? "", agreed };
  const { answer, message } = await request(location.pathname, fields);
  if (answer?.href) return location.assign(answer.href);
  if (!answer) return explain(message || form.dataset.offline);
  if (fields.slip === JSON.stringify(slip)) show(answer);
  pointOut();
});

on("slip:answer", ({ detail }) => {
  if (detail.href) return location.assign(detail.href);
  agreed = detail.effect;
  setText(save, detail.label);
});
on("slip:load", draw);
on("slip:edit", draw);

if (house.seen) load(house.slip);
else openTable(lastTable());
