// A slip is one game as it was typed. club/ledger/entry/form_data.py has the same fields, and reads them.
const BLANK_FIGURES = { points: "", place: "", result: "", marks: "" };
const BLANK_COLUMN = { ...BLANK_FIGURES, chips: "", chombo: "", yakitori: false, no_fee: null, busted_by: "" };
const NOBODY = { member: null, name: "", pays_no_fee: false };
const ANSWERS = () => ({ dice: "", fourth: "", ties: ["", ""], confirmed: {} });

export const playerIn = ({ member, name, pays_no_fee }) => ({ member, name, pays_no_fee });
const columnFor = (player = NOBODY) => ({ ...BLANK_COLUMN, ...playerIn(player) });
// The server leaves the blank cells out of each table's columns.
export const withCells = (slip) => ({ ...slip, columns: slip.columns.map((each) => ({ ...BLANK_COLUMN, ...each })) });
export const hasFigure = (column) => Boolean(column.points.trim() || column.result.trim() || column.place);
export const isWide = (slip) => slip.columns.length > slip.players;

export function isBegun(slip) {
  const isUsed = (column) => hasFigure(column) || column.yakitori || column.marks || column.chips || column.chombo;
  return Boolean(slip.columns.some(isUsed) || slip.yakuman.length || slip.events?.length || slip.sticks || slip.note);
}

// The same people at the same table. Seats may have changed, so they start unknown.
export function nextGame(slip) {
  const { rule_set, rule_name, players, table, epoch, mode, types_points, with_marks, marks_included } = slip;
  return {
    ...{ rule_set, rule_name, players, table, epoch, mode, types_points, with_marks, marks_included },
    ...{ day: "", dated_on: "", sticks: "", yakuman: [], events: [], time: "", note: "", reason: "", ...ANSWERS() },
    columns: slip.columns.map(columnFor),
    dealer: null,
    last_dealer: slip.dealer ?? slip.last_dealer,
  };
}

// Choosing someone who already has a column swaps the two. Typed numbers stay in place.
export function seat(slip, position, player) {
  const column = slip.columns[position];
  const other = slip.columns.find((each) => each.member === player.member);
  const noFee = other ? other.no_fee : null;
  if (other) Object.assign(other, playerIn(column), { no_fee: column.no_fee });
  Object.assign(column, playerIn(player), { no_fee: noFee });
}

export function addColumn(slip, player) {
  if (slip.columns.some((column) => column.member === player.member)) return;
  const vacant = slip.columns.findIndex((column) => !column.member);
  if (vacant >= 0) seat(slip, vacant, player);
  else slip.columns.push(columnFor(player));
  if (isWide(slip)) slip.dealer = null;
}

// Whatever named a column by its position is mended, or asked again.
export function removeColumn(slip, position) {
  const moved = (at) => (at === "" || at < position ? at : at - 1);
  const mended = (rows, one, other) =>
    rows
      .filter((row) => ![row[one], row[other]].map(String).includes(String(position)))
      .map((row) => ({ ...row, [one]: moved(row[one]), [other]: moved(row[other]) }));
  slip.yakuman = mended(slip.yakuman, "winner", "discarder");
  slip.events = mended(slip.events, "holder", "paid_by");
  const hadPlace = slip.columns[position].place;
  for (const column of slip.columns) Object.assign(column, { busted_by: "" }, hadPlace && { place: "" });
  Object.assign(slip, ANSWERS(), { dealer: null, last_dealer: null });
  return slip.columns.splice(position, 1)[0];
}

// Two players sat in each other's seats. Whatever was typed for them goes with them.
export function swapColumns(slip, one, other) {
  const moved = (at) => ({ [one]: other, [other]: one })[at] ?? at;
  [slip.columns[one], slip.columns[other]] = [slip.columns[other], slip.columns[one]];
  for (const won of slip.yakuman) Object.assign(won, { winner: moved(won.winner), discarder: moved(won.discarder) });
  for (const each of slip.events) Object.assign(each, { holder: moved(each.holder), paid_by: moved(each.paid_by) });
  for (const column of slip.columns) column.busted_by = moved(column.busted_by);
  Object.assign(slip, ANSWERS());
}

// A column that a three-player rule drops comes back with a four-player one.
export function setRule(slip, rule, { mayBeWide }) {
  Object.assign(slip, { rule_set: rule.id, rule_name: rule.name, players: rule.players });
  const spare = mayBeWide ? slip.columns.findIndex((column) => !column.member) : rule.players;
  if (isWide(slip) && spare >= 0) slip.dropped = removeColumn(slip, spare);
  while (slip.columns.length < rule.players) {
    const isFree = !slip.columns.some((column) => column.member === slip.dropped?.member);
    slip.columns.push((isFree && slip.dropped) || columnFor());
    delete slip.dropped;
  }
  if (!rule.by_places && slip.mode === "places") for (const column of slip.columns) column.place = "";
  fitMode(slip, rule);
}

// A blank form asks for a finishing order where that is all that the rule needs.
export function fitMode(slip, rule) {
  if (slip.columns.some(hasFigure) || !["points", "places"].includes(slip.mode)) return;
  slip.mode = rule.by_places && !slip.types_points ? "places" : "points";
}

// Figures that were typed before the mode was chosen stay in their boxes.
export function setMode(slip, mode) {
  const [from, to] = mode === "stated" ? ["points", "result"] : ["result", "points"];
  const isSwap = [mode, slip.mode].every((each) => ["points", "stated"].includes(each));
  for (const column of slip.columns) column.place = "";
  if (isSwap && !slip.columns.some((column) => column[to])) {
    for (const column of slip.columns) [column[to], column[from]] = [column[from], ""];
  }
  slip.types_points = mode === "points";
  slip.mode = mode;
}
