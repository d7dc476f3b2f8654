// Each table keeps its own players and its own half-typed game, on this device.
import { poll } from "../../base/polling.js";
import { now } from "../outbox/clock.js";
import { request } from "../outbox/request.js";
import * as store from "../outbox/store.js";
import { chooseDay, chosenDay, dayAt, today } from "./days.js";
import { edited, emit, house, load, on, onClick, rule, slip } from "./form.js";
import { isBegun, nextGame, withCells } from "./slip.js";
import { drawTables, lastTable } from "./table_chips.js";

const REFRESH_MS = 15_000;
const IDLE_MS = 3_600_000;
const SEATS_KEPT_MS = 30 * 86_400_000;
const page = location.pathname;
let editedAt = Date.now();
let refreshes = 0;

const draftId = (table) => `draft:${store.tab}:${page}:${table}`;
const seatsKey = (table) => `${store.SEATS}${house.slip.epoch}:${page}:${chosenDay().day || today()}:${table}`;
const ownDrafts = () => store.games().filter((game) => game.tab === store.tab && game.page === page);
const draw = () => drawTables(ownDrafts().map((game) => game.slip.table));

// The players that this device chose there, unless another has saved a game at that table since.
function blankAt(table) {
  const last = house.tables.find((each) => each.slip.table === table);
  const own = store.read(seatsKey(table));
  const isOwn = own && !house.is_round && (house.day || !(last?.at > own.at));
  return { ...structuredClone(isOwn ? own.slip : withCells(last?.slip ?? house.slip)), table, ...chosenDay() };
}

export function keep() {
  const id = draftId(slip.table);
  const next = { ...nextGame(slip), dealer: isBegun(slip) ? null : slip.dealer };
  store.write(seatsKey(slip.table), { slip: next, at: now() });
  if (!isBegun(slip)) return store.remove(id);
  const order = store.find(id)?.order ?? store.nextOrder();
  store.put({ id, page, slip, order, state: "draft", tab: store.tab, isPlayers: house.is_players });
}

export function openTable(table) {
  const draft = store.find(draftId(table));
  editedAt = draft?.changedAt ?? Date.now();
  const opened = draft?.slip ?? blankAt(table);
  emit("slip:opening", opened);
  load(opened);
  tick();
}

// A game that was half typed at that table waits among the cards.
export function replaceWith(next, lastEdited = Date.now()) {
  const draft = store.find(draftId(next.table));
  if (draft) store.put({ ...draft, id: store.newId(), tab: null });
  editedAt = lastEdited;
  load(next);
  tick();
  keep();
}

export const hasDraftAt = (table) => store.find(draftId(table))?.slip;

// A form that was left open must not give its day to the next evening's game, nor take that evening's.
export function tick() {
  const begunOn = dayAt(now() - (Date.now() - editedAt));
  const isLeftOver = !slip.day && begunOn !== today() && Date.now() - editedAt > IDLE_MS;
  const dated = isBegun(slip) || slip.played_at ? isLeftOver && { day: begunOn, dated_on: begunOn } : chosenDay();
  if (dated && (dated.day !== slip.day || dated.dated_on !== slip.dated_on)) {
    Object.assign(slip, dated);
    edited();
  }
  emit("slip:tick");
}

const seatedHere = () => JSON.stringify(house.tables.find((each) => each.is_seated && each.slip.table === slip.table)?.slip);

// For the next time that a table is tapped. Only a blank form changes, when a floor seats others at its table.
export async function refresh() {
  const asked = (refreshes += 1);
  const { answer } = await request(`${page}?day=${chosenDay().day}`);
  if (!answer || asked !== refreshes) return;
  const { tables, today, day_ends, counted } = answer;
  const before = JSON.stringify([rule(), house.counted]);
  const seated = seatedHere();
  Object.assign(house, { tables, today, day_ends, counted });
  if (seatedHere() !== seated && !isBegun(slip) && !house.day) openTable(slip.table);
  house.rules = house.rules.map((old) => answer.rules.find((each) => each.id === old.id) ?? old);
  // Another day's version of the rule, or an edited one, may have other events.
  if (JSON.stringify([rule(), house.counted]) !== before) load(slip);
  tick();
  emit("slip:refreshed", answer);
}

export function start(table = lastTable()) {
  openTable(table);
  // Or a reload would return to that table, whichever was tapped since.
  if (location.search) history.replaceState(history.state, "", page + location.hash);
  for (const key of store.keysUnder(store.SEATS)) if (now() - store.read(key).at > SEATS_KEPT_MS) localStorage.removeItem(key);
  refresh();
}

// The answer to the question about a day that was left standing.
onClick("data-dated", (day) => {
  Object.assign(slip, { day, dated_on: today() }, day ? {} : { played_at: null });
  if (day === house.day) chooseDay(day);
  edited({ figures: true });
});

onClick("data-table", (number) => {
  if (Number(number) !== slip.table) openTable(Number(number));
  emit("slip:seated");
});

on("slip:load", draw);
on("slip:edit", () => {
  editedAt = Date.now();
  keep();
});
on("slip:dated", refresh);

// A game has had its answer, in this tab or another.
const answers = () => store.games().filter((game) => game.href).map((game) => game.id + game.state + game.action);
let answered = answers();
document.addEventListener("outbox:change", () => {
  if (answers().some((each) => !answered.includes(each))) refresh();
  answered = answers();
});

// Another tab has taken this one's game, or Back has brought up a page that has been used since.
addEventListener("storage", ({ key }) => key?.endsWith(draftId(slip.table)) && openTable(slip.table));
addEventListener("pageshow", ({ persisted }) => persisted && openTable(slip.table));

for (const type of ["keydown", "click"]) document.addEventListener(type, tick, true);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
poll(() => document.hidden || tick() || refresh(), REFRESH_MS);
