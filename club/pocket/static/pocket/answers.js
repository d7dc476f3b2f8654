// Answers the entry form and its outbox in the server's place, as ledger/entry/actions.py does.
// It must be imported before any of their modules, which ask as they load.
import { answerLocally } from "../ledger/outbox/request.js";
import { club, dayOf, say, versionOn } from "./club.js";
import { showResult } from "./figures.js";
import * as games from "./games.js";
import { addGuest, candidates, renameInGames } from "./people.js";
import { Reading } from "./reading.js";
import { previewOf, whyNot } from "./verdict.js";

const savedAs = (key) => games.all().find((game) => game.slip.key === key);

function tonight(day) {
  const played = games.ofDay(day);
  const byMember = (players) => {
    const soFar = ({ name, result, marks }) => [name, say("soFar", { total: showResult(result, marks) })];
    const words = new Map(games.totals(played, players).map(soFar));
    return Object.fromEntries(played.flatMap((game) => game.people).map(([key, name]) => [key, words.get(name)]));
  };
  return { 3: byMember(3), 4: byMember(4) };
}

// What ledger/entry/page_data.py gives the form. The tables are only here so that each has its chip.
function house(day) {
  day ||= dayOf().today;
  const numbers = new Set(games.ofDay(day).map((game) => game.slip.table));
  return {
    ...club.house,
    ...dayOf(),
    rules: club.rule_sets.map((each) => ({ id: each.id, name: each.name, ...versionOn(each, day).boxes })),
    tables: [...numbers].map((table) => ({ slip: { ...club.house.slip, table }, at: 0 })),
    tonight: tonight(day),
  };
}

function keep({ slip, kept, day, people, ruleSet, version, game, filled, settlement }) {
  const { after: _after, ...typed } = slip;
  const saved = {
    ...{ id: kept?.id ?? slip.key.slice(0, 16), version: (kept?.version ?? 0) + 1, void: false },
    ...{ day, at: kept?.at ?? slip.played_at ?? slip.saved_at, slip: typed, people, game, filled, ...settlement },
    privacy: club.house.privacy,
    rule: [ruleSet.key, version.digest],
    marksApart: version.boxes.marks === "apart",
  };
  games.put(saved);
  return saved;
}

function receipt({ people, places, results, marks, marksApart, slip }) {
  const seats = [...people.keys()].sort((a, b) => places[a] - places[b]);
  return {
    state: "saved",
    message: say(slip.corrects ? "corrected" : "saved"),
    results: seats.map((seat) => [people[seat][1], showResult(results[seat], marksApart ? marks[seat] : null)]),
    href: "#tonight",
    may_undo: !slip.corrects,
  };
}

const ACTIONS = {
  preview: (slip) => ({ ...previewOf(new Reading(slip)), ...dayOf() }),
  save(slip) {
    if (savedAs(slip.key)) return receipt(savedAs(slip.key));
    const reading = new Reading(slip);
    const why = whyNot(reading);
    return why ? { state: "refused", message: say("notSaved", { why }) } : receipt(keep(reading));
  },
  undo(slip) {
    if (savedAs(slip.key)) games.setVoid(savedAs(slip.key).id, true);
    return { state: "undone", message: say("undone") };
  },
};

answerLocally((url, fields) => {
  const query = new URL(url, location).searchParams;
  if (fields?.slip) return ACTIONS[fields.do](JSON.parse(fields.slip));
  if (fields) return { exact: addGuest(fields.name) };
  return query.has("q") ? candidates(query.get("q")) : house(query.get("day"));
});

renameInGames();
// The page may be weeks old, so it holds no date of its own.
document.getElementById("house").textContent = JSON.stringify(house());
