// Who can be chosen: the members whom the sheet carries, and the guests who were added on this phone.
import { SPACE, newId, read, write } from "../ledger/outbox/store.js";
import { folded, searchAmong } from "../members/picker/matching.js";
import { club, dayOf, say } from "./club.js";
import * as games from "./games.js";

const GUESTS = `${SPACE}:guests`;
const members = new Map(club.members.map(({ member, name }) => [member, name]));

const isGuestKey = (key) => key.startsWith("g");
const player = ({ member, name }) => ({ member, name });

// A guest is offered on the day of adding, and after that only with a name and a game that is still held.
function guests() {
  const seated = new Set(games.all().flatMap((game) => game.people.map(([key]) => key)));
  return (read(GUESTS) ?? []).filter((each) => each.day === dayOf().today || (!each.isNameless && seated.has(each.member)));
}

function everyone() {
  const names = new Set(club.members.map((each) => folded(each.name)));
  return [...guests().filter((each) => each.isNameless || !names.has(folded(each.name))), ...club.members];
}

export const nameOf = (key, name) => members.get(key) ?? name;
export const isOffered = (key) => members.has(key) || guests().some((each) => each.member === key);

// Held games take the names of this edition of the sheet. After an erasure, or once names are hidden,
// a member who is no longer listed keeps only their number.
export function renameInGames() {
  const { privacy } = club.house;
  for (const game of games.all()) {
    const mayStay = (key) => game.privacy === privacy || isGuestKey(key);
    const renamed = (key, name) => nameOf(key, mayStay(key) ? name : say("member", { number: parseInt(key) }));
    const people = game.people.map(([key, name]) => [key, renamed(key, name)]);
    const columns = game.slip.columns.map((column) => ({ ...column, name: renamed(column.member, column.name) }));
    if (String(people) !== String(game.people) || game.privacy !== privacy) {
      games.put({ ...game, people, privacy, slip: { ...game.slip, columns } });
    }
  }
  write(GUESTS, guests());
}

export function addGuest(typed) {
  const taken = new Map(everyone().map((each) => [folded(each.name), each]));
  let name = typed.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, "").trim();
  const isNameless = !name;
  for (let number = 1; isNameless && (!name || taken.has(folded(name))); number += 1) name = say("guestNumber", { number });
  if (taken.has(folded(name))) return player(taken.get(folded(name)));
  // The ledger never takes a guest with no name, "gn…", for an earlier one.
  const guest = { member: (isNameless ? "gn" : "g") + newId().slice(0, 10), name, is_guest: true, isNameless, day: dayOf().today };
  write(GUESTS, [...guests(), guest]);
  return player(guest);
}

// The picker's answer, with the latest players first.
export function candidates(text) {
  const latest = games.all().reverse().flatMap((game) => game.people.map(([key]) => key));
  const recency = ({ member }) => (latest.includes(member) ? latest.indexOf(member) : latest.length);
  return searchAmong(everyone().sort((a, b) => recency(a) - recency(b)), text);
}
