// The page behind a score slip's QR code.
import { start, stateOf } from "./drawn_form.js";
import { house, on } from "../../ledger/entry/form.js";
import { openTable } from "../../ledger/entry/tables.js";

const { table } = house.slip;

on("round:change", () => {
  for (const notice of document.querySelectorAll("p[data-state]")) notice.hidden = notice.dataset.state !== stateOf(table);
});
on("slip:saved", () => openTable(table));

start(table);
