// The drawn tables above the entry form. One tap seats a table there.
import { seatTable } from "../ledger/entry/entry_screen.js";
import { chosenDay, today } from "../ledger/entry/days.js";
import { on, onClick } from "../ledger/entry/form.js";
import { request } from "../ledger/outbox/request.js";
import { steadily } from "../ledger/outbox/steady.js";

const box = document.getElementById("awaited");
let shown = null;

onClick("data-lineup", (slip) => seatTable(JSON.parse(slip)));

// Whenever the form has heard from the server, as it does after each saved game.
on("slip:refreshed", async () => {
  const { answer } = await request(`${box.dataset.source}?day=${chosenDay().day || today()}`);
  if (answer && answer.html !== shown) steadily(box, () => (box.innerHTML = shown = answer.html));
});
