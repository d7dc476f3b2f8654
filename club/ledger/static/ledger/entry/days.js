// Which day a game is for. With none chosen, it is the day on which Save is tapped.
import { now } from "../outbox/clock.js";
import { read, write } from "../outbox/store.js";
import { house } from "./form.js";

const DAY_MS = 86_400_000;
const CHOSEN = "jancho:day";

// The business day of an instant. It is for showing: the server dates a game from the instant itself.
export function dayAt(instant) {
  const days = Math.floor((instant - house.day_ends) / DAY_MS) + 1;
  return new Date(Date.parse(house.today) + days * DAY_MS).toISOString().slice(0, 10);
}

export const today = () => dayAt(now());

export function dayName(day) {
  const format = { month: "short", day: "numeric", weekday: "short", timeZone: "UTC" };
  return new Date(day).toLocaleDateString(document.documentElement.lang, format);
}

// A phone reloads an old tab by itself, so the day on which a sheet was opened stays with its place in the history.
let sheetDay = house.day && { day: house.day, dated_on: history.state?.datedOn || house.today };
const keepSheetDay = () => history.replaceState({ ...history.state, datedOn: sheetDay.dated_on }, "");
if (sheetDay) keepSheetDay();

// The `day` and `dated_on` of a new slip. A day that was chosen on the entry screen lasts until today ends.
export function chosenDay() {
  if (sheetDay) return sheetDay;
  const chosen = !house.is_players && !house.is_round && read(CHOSEN);
  return chosen?.dated_on === today() ? chosen : { day: "", dated_on: "" };
}

export function chooseDay(day) {
  const chosen = { day, dated_on: day && today() };
  if (sheetDay) {
    sheetDay = chosen;
    keepSheetDay();
  } else {
    write(CHOSEN, chosen);
  }
  return chosen;
}
