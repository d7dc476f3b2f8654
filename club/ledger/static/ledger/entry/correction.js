// Correcting a game. The form stays as it is until the server has the correction.
import { drawCards } from "../outbox/cards.js";
import { now } from "../outbox/clock.js";
import { sendAll } from "../outbox/sending.js";
import * as store from "../outbox/store.js";
import "./fields.js";
import "./events.js";
import "./places.js";
import "./players.js";
import "./dealer.js";
import "./date_field.js";
import "./typing.js";
import { edited, hasKeyboard, house, load, on, onClick, onDuty, slip } from "./form.js";
import { explain, isReady, pointOut } from "./preview.js";
import { drawTables } from "./table_chips.js";

const page = location.pathname;
const held = () => store.games().filter((game) => game.page === page);
let sent = null; // the id of the correction that the form still shows

function open(game) {
  if (game?.state !== "refused" || game.page !== page) return;
  if (game.id !== sent) load(game.slip);
  store.remove(game.id);
  explain(game.message);
}

on("slip:save", () => {
  if (isReady() === false) return pointOut();
  if (store.find(sent)?.state === "unsent") return;
  sent = store.newId();
  const game = { id: sent, page, slip: { ...slip, saved_at: now(), on_duty: onDuty() }, state: "unsent", action: "save" };
  store.put({ ...game, order: store.nextOrder() });
  drawCards();
  document.getElementById("outbox").scrollIntoView({ block: "nearest" });
  sendAll();
});

document.addEventListener("outbox:change", () => {
  const game = store.find(sent);
  if (game?.state === "saved") {
    for (const each of held()) if (each.state === "saved") store.remove(each.id);
    location.replace(house.back || game.href);
  } else if (game?.state === "refused") {
    open(game);
  }
});

onClick("data-table", (number) => {
  slip.table = Number(number);
  edited();
});
onClick("data-part", (part, button) => part === "open" && open(store.find(button.closest("[data-game]").dataset.game)));

on("slip:edit", () => {
  sent = null;
  drawTables();
});
load(house.slip);
drawTables();
if (house.back && hasKeyboard) document.getElementById("points0").select();
open(store.find(location.hash.slice(1)));
