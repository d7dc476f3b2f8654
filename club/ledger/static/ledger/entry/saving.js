// Save hands the game to the outbox and clears the form at once. A card can hand it back.
import { drawCards } from "../outbox/cards.js";
import { now } from "../outbox/clock.js";
import { sendAll } from "../outbox/sending.js";
import * as store from "../outbox/store.js";
import { chosenDay, dayAt, dayName, today } from "./days.js";
import { emit, form, hasKeyboard, house, load, on, onClick, onDuty, slip } from "./form.js";
import { explain, isReady, pointOut, preview, say } from "./preview.js";
import { hasFigure, isBegun, nextGame } from "./slip.js";
import { tableName } from "./table_chips.js";
import { hasDraftAt, keep, replaceWith } from "./tables.js";
import { goOn } from "./typing.js";

const page = location.pathname;

// What is plain without the server, so that it is said even with none.
function whatIsMissing() {
  if (slip.columns.filter((column) => column.member).length < slip.players) return form.dataset.noPlayers;
  if (slip.mode === "places") return slip.columns.filter((column) => column.place).length < slip.players ? form.dataset.noPlaces : "";
  return slip.columns.filter(hasFigure).length < slip.players - 1 ? form.dataset.noFigures : "";
}

function clear({ byKey }) {
  load({ ...nextGame(slip), ...chosenDay() });
  keep();
  document.getElementById("more").open &&= Boolean(house.day);
  if (byKey || hasKeyboard) goOn();
  else document.activeElement.blur();
}

function handOver() {
  const id = store.newId();
  const savedAt = now();
  const label = `${slip.day && slip.day !== house.day ? dayName(slip.day) : ""} ${tableName(slip.table)}`;
  const sent = { ...slip, key: id, saved_at: savedAt, on_duty: onDuty() };
  const game = { id, page, slip: sent, label, state: "unsent", action: "save", isPlayers: house.is_players };
  const answered = store.games().filter((each) => each.page === page && ["saved", "undone"].includes(each.state));
  store.put({ ...game, order: store.nextOrder() });
  for (const each of answered) store.remove(each.id);
}

// On the day sheet, Enter always ends the row: its typist is looking at the paper.
on("slip:save", ({ detail: { byKey, mustGo } }) => {
  if (!isBegun(slip)) return;
  if (!mustGo && !(byKey && house.day)) {
    if (isReady() === undefined && whatIsMissing()) say(whatIsMissing(), "status missing");
    if (isReady() === false || whatIsMissing()) return pointOut();
  }
  handOver();
  clear({ byKey });
  emit("slip:saved", { byKey });
  drawCards();
  if (!house.day && !byKey) scrollTo(0, 0);
  sendAll();
});

// It keeps the day and the place in the order of play that its first Save gave it.
function reopen(game) {
  const { key, saved_at: savedAt, ...typed } = game.slip;
  if (savedAt) {
    const playedAt = typed.played_at ?? savedAt;
    const day = typed.day || dayAt(playedAt);
    // A question about the day that was never answered is asked again.
    const isAnswered = game.state !== "refused" || !typed.day || typed.dated_on === dayAt(savedAt);
    Object.assign(typed, { day, played_at: playedAt, dated_on: isAnswered ? today() : typed.dated_on });
    if (game.action === "undo") typed.replaces = key;
  }
  emit("slip:reopening", typed);
  replaceWith(typed, savedAt ? Date.now() : game.changedAt);
  emit("slip:seated");
}

export function open(game) {
  if (!game || game.page !== page || ["unsent", "saved", "waiting"].includes(game.state)) return;
  if (game.tab === store.tab) return;
  reopen(game);
  store.remove(game.id);
  drawCards();
  if (game.state === "refused") explain(game.message);
}

// Undo goes through the outbox too, behind the game itself, so it needs no server either.
function undo(game) {
  const isReopened = !hasDraftAt(game.slip.table);
  const undoing = { ...game, state: "unsent", action: "undo", trouble: null, isReopened };
  undoing.slip = { ...game.slip, undoes: game.revision, on_duty: onDuty() };
  store.put(undoing);
  if (isReopened) reopen(undoing);
  sendAll();
}

const gameOf = (button) => store.find(button.closest("[data-game]").dataset.game);
onClick("data-part", (part, button) => {
  if (part === "open") open(gameOf(button));
  if (part === "undo" && gameOf(button)?.action === "save") undo(gameOf(button));
});

// Until the undone game is gone, the one that replaces it looks like a second entry. So may an answer still on its way.
document.addEventListener("outbox:change", () => !isReady() && store.find(slip.replaces)?.state === "undone" && preview());
onClick("data-clear", () => {
  clear({});
  emit("slip:cleared");
});

export function start() {
  // The entry link may have been replaced while this phone held a game. A link to one table keeps its own.
  for (const game of house.is_players && !house.is_round ? store.games() : []) {
    if (game.isPlayers && !game.slip.assignment && game.page !== page) store.put({ ...game, page, trouble: null, tab: null });
  }
  if (location.hash) {
    open(store.find(location.hash.slice(1)));
    history.replaceState(history.state, "", page);
  }
  if (hasKeyboard) goOn({ scrolls: false });
  sendAll();
}
