// A tap on a table opens the entry form for its game.
import { chooseDay } from "../ledger/entry/days.js";
import { seatTable } from "../ledger/entry/entry_screen.js";
import { onClick } from "../ledger/entry/form.js";
import { nextGame } from "../ledger/entry/slip.js";
import { hasDraftAt, replaceWith } from "../ledger/entry/tables.js";
import { goOn } from "../ledger/entry/typing.js";
import { games } from "../ledger/outbox/store.js";
import { refresh } from "./live.js";
import { floor, showForm } from "./screens.js";

const savedHere = () => games().filter((game) => game.page === location.pathname && game.action === "save");

// With no network the floor still shows a game whose result this device holds. The next result is then a
// further game, which the server finds by its time.
function afterHeldGames(slip) {
  const isOfThisGame = ({ state, slip: held }) =>
    held.assignment ? held.assignment === slip.assignment && state !== "refused" : state === "unsent";
  const last = savedHere().findLast((game) => game.slip.table === slip.table && isOfThisGame(game));
  return last && last.state !== "undone" && !slip.played_at ? nextGame(last.slip) : slip;
}

onClick("data-slip", (text) => {
  const slip = afterHeldGames(JSON.parse(text));
  chooseDay("");
  showForm();
  const draft = hasDraftAt(slip.table);
  if (draft && draft.assignment === slip.assignment) seatTable(slip);
  else replaceWith(slip);
  if (slip.columns.every((column) => column.member)) goOn({ scrolls: false });
});

function markHeld() {
  for (const mark of floor.querySelectorAll("[data-held]")) {
    const { table } = JSON.parse(mark.closest("[data-slip]").dataset.slip);
    const isUnsent = savedHere().some((game) => game.slip.table === table && game.state === "unsent");
    mark.hidden = mark.dataset.held === "unsent" ? !isUnsent : isUnsent || !hasDraftAt(table);
  }
}

const answers = () => String(games().filter((game) => game.state !== "draft").map((game) => game.id + game.state));
let answered = answers();
document.addEventListener("outbox:change", () => {
  if (answers() !== answered) refresh();
  answered = answers();
  markHeld();
});
floor.addEventListener("floor:drawn", markHeld);
markHeld();
