// Typing numbers quickly: moving on by itself, Enter, Tab, Backspace and the ± button.
import { withOtherSign } from "../../base/sign_key.js";
import { read, write } from "../outbox/store.js";
import { edited, emit, form, hasKeyboard, on, onClick, setAt, slip } from "./form.js";
import { RowKeys } from "./row_keys.js";

const WHOLE_SCORE = /^\D?(\d{3}|\d{1,3},\d{3})$/;
const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio])";
const IN_FULL = "jancho:in-full";
const HABIT = "jancho:enter-after-each";
const inFull = document.getElementById("in-full");
const saveButton = document.getElementById("save");

let row = new RowKeys(JSON.parse(sessionStorage.getItem(HABIT)) ?? undefined);
let moved = null; // { from, to }, while the cursor stands where it moved by itself
let afterRow = null; // { wasShort }, until the first key after the Enter that ended a row
let pressesOneEnter = false; // this typist has been seen to go straight on after that Enter
let ignoredEnter = null; // the `afterRow` of an Enter that was taken for a second press
let isOutOfStep = false; // a row came out wrong, and nobody has looked at the screen since

// As on paper: everyone's figure, and then everyone's marks.
const boxesOf = (cell) => [...form.querySelectorAll(`[data-cell="${cell}"]`)].filter((box) => !box.closest("[hidden]"));
const boxes = () => ["points", "result", "marks"].flatMap(boxesOf);
const spare = () => slip.columns.length - slip.players;
const texts = () => slip.columns.map((column) => column[{ stated: "result", places: "place" }[slip.mode] ?? "points"]);
const countMissing = () => slip.players - texts().filter(Boolean).length;

function moveTo(box) {
  box.focus({ preventScroll: true });
  box.select();
  box.parentElement.scrollIntoView({ block: "nearest", inline: "nearest" });
}

// To the box after the last one that is filled in.
export function goOn({ scrolls = true } = {}) {
  const all = boxes();
  const next = all[all.findLastIndex((box) => box.value) + 1];
  if (next && scrolls) moveTo(next);
  else next?.focus({ preventScroll: true });
}

function setTexts(row) {
  if (String(row) === String(texts())) return;
  row.forEach((text, index) => (slip.columns[index].points = text));
  edited({ figures: true });
}

function continueIn(box) {
  moveTo(box);
  box.setSelectionRange(box.value.length, box.value.length);
}

// The rest of 8000, 42300 or 100,000 arrives after the cursor has left its box.
function joinToPrevious({ from, to }) {
  const isRest = to.value === "," || to.value === "00" || (to.value === "0" && from.value.endsWith("0"));
  if (!isRest) return false;
  const isComma = to.value === ",";
  setAt(from.name, from.value + to.value);
  setAt(to.name, "");
  edited({ figures: true });
  if (isComma) {
    moved = null;
    continueIn(from);
  }
  return true;
}

function typedInto(box) {
  const all = boxesOf("points");
  if (moved?.to === box) {
    if (joinToPrevious(moved) || box.value === "0") return;
    moved = null;
    const typed = texts();
    box = all[row.runOn(typed, all.indexOf(box), spare())];
    setTexts(typed);
    if (box !== document.activeElement) continueIn(box);
  }
  if (beginNextRow()) return;
  const next = all[all.indexOf(box) + 1];
  if (WHOLE_SCORE.test(box.value) && next?.value === "") {
    moved = { from: box, to: next };
    moveTo(next);
  }
}

function beginNextRow() {
  const typed = texts();
  const keys = row.takeNextRow(typed);
  if (!keys) return false;
  setTexts(typed);
  endRow({ mustGo: true });
  afterRow = null;
  for (const key of keys) {
    const box = document.activeElement;
    setAt(box.name, box.value + key);
    edited({ figures: true });
    typedInto(box);
  }
  return true;
}

// Returns false at the row's end.
function moveOn(box) {
  const all = boxes();
  let next = all.indexOf(box) + 1;
  if (slip.mode === "points") {
    const typed = texts();
    next = row.enter(typed, next - 1, spare(), moved?.to === box && !box.value);
    setTexts(typed);
  }
  moved = null;
  if (all[next]) moveTo(all[next]);
  return Boolean(all[next]);
}

// `mustGo` says that the next game's first key has come, so this one can't stay in the form.
function endRow({ mustGo = false } = {}) {
  const missing = countMissing();
  if (missing === slip.players) return boxes()[0] && moveTo(boxes()[0]);
  const mayHaveSkipped = ignoredEnter && missing && (pressesOneEnter || !ignoredEnter.wasShort);
  const isDoubtful = Boolean(isOutOfStep || mayHaveSkipped || row.isDoubtful(texts(), spare()));
  const ended = slip;
  if (isDoubtful) {
    slip.check_columns = true;
    edited();
  }
  emit("slip:save", { byKey: true, mustGo });
  // Until the typist looks at the question, the next digit is the next game's.
  if (slip === ended) return saveButton.focus({ preventScroll: true });
  afterRow = { wasShort: missing > 0 };
  isOutOfStep = isDoubtful || missing < 0 || missing > 1;
}

function pressEnter(box) {
  const isSecondPress = afterRow && !spare();
  ignoredEnter = isSecondPress ? afterRow : ignoredEnter;
  afterRow = null;
  if (!isSecondPress && !moveOn(box)) endRow();
}

// Whoever uses Tab is used to pressing it after every box.
function pressTab(box) {
  row.pauses ??= true;
  if (!moveOn(box)) saveButton.focus();
}

// The rest of the row would have shown what its Enters meant, and now it can't.
function keepDoubt() {
  if (!spare() || slip.check_columns || !row.isDoubtful(texts(), spare())) return;
  slip.check_columns = true;
  edited();
}

function goBack(box, { erases }) {
  const all = boxes();
  const before = all[all.indexOf(box) - 1];
  if (!before) return false;
  moved = null;
  row.goBack(all.indexOf(before));
  if (!erases) moveTo(before);
  else {
    setAt(before.name, before.value.slice(0, -1));
    edited({ figures: true });
    continueIn(before);
  }
  return true;
}

// True where the key was dealt with.
function pressInBox({ key, shiftKey, repeat, target: box }) {
  if (key === "Backspace" && !box.value) return goBack(box, { erases: true });
  if (key === "Tab" && shiftKey) return goBack(box, { erases: false });
  if (key === "Enter") repeat || pressEnter(box);
  else if (key === "Tab") pressTab(box);
  else if (key === " " && /\d$/.test(moved?.from.value ?? box.value)) moved || box === boxes().at(-1) || moveOn(box);
  else return false;
  return true;
}

// Enter goes through everyone's chips as it does through their scores. After that, or after a tick, it ends the row.
function pressEnterIn(field) {
  const group = [...(field.closest("fieldset")?.querySelectorAll(TEXT_FIELD) ?? [])];
  const next = group[group.indexOf(field) + 1];
  if (next) moveTo(next);
  else if (countMissing() > 1) goOn();
  else endRow();
}

// A digit that is typed with no box chosen goes where the row left off. True where the key was dealt with.
function pressElsewhere({ key, repeat, target }) {
  if (key === "Enter" && target.matches("#typed input")) {
    if (!repeat) pressEnterIn(target);
    return true;
  }
  if (!/^[-\d]$/.test(key) || target.matches(TEXT_FIELD) || target.closest("dialog")) return false;
  if (target === saveButton) endRow({ mustGo: true });
  goOn();
  return false;
}

document.addEventListener("keydown", (event) => {
  // Safari ends the input method's own Enter with keyCode 229 and no isComposing.
  if (event.isComposing || event.keyCode === 229 || event.ctrlKey || event.metaKey || event.altKey) return;
  const press = event.target.matches("[data-cell]") ? pressInBox : pressElsewhere;
  if (press(event)) event.preventDefault();
});

on("input", (event) => {
  if (!event.target.matches("[data-cell]")) return;
  pressesOneEnter ||= Boolean(afterRow);
  afterRow = null;
  const isOneKey = !event.isComposing && event.data?.length === 1;
  if (isOneKey && event.target.dataset.cell === "points" && !inFull.checked) typedInto(event.target);
});

// Enter on the button, where Tab has led, ends the row as it does in the last box.
saveButton.addEventListener("click", ({ detail }) => (detail ? emit("slip:save", {}) : endRow()));

addEventListener("pagehide", keepDoubt);
document.addEventListener("pointerdown", ({ target }) => {
  keepDoubt();
  if (target.closest("#save, [data-sign]")) return;
  row = Object.assign(new RowKeys(row.habit), { pauses: row.pauses });
  moved = afterRow = ignoredEnter = null;
  isOutOfStep = false;
});

// After a double tap Chromium can leave an empty box focused but deaf to keys.
on("dblclick", ({ target }) => target.matches(".cell input") && target.select());

onClick("data-sign", (_value, button) => {
  const box = button.nextElementSibling;
  setAt(box.name, withOtherSign(box.value));
  edited({ figures: "cell" in box.dataset });
  if (box.value === "-" || !box.value) continueIn(box);
});

// The grey zeros show how a box is read. The server has the last word.
function drawBoxes(inFullAt) {
  boxesOf("points").forEach((box, index) => {
    const looksWhole = /[,、，]|\d\d00$/.test(box.value) || (slip.in_full && /^$|00$/.test(box.value));
    box.parentElement.classList.toggle("in-full", inFullAt?.[index] ?? looksWhole);
  });
  boxes().forEach((box, index, all) => (box.enterKeyHint = index === all.length - 1 ? "done" : "next"));
}

inFull.checked = Boolean(read(IN_FULL));
inFull.addEventListener("change", () => {
  write(IN_FULL, inFull.checked);
  slip.in_full = inFull.checked;
  edited({ figures: true });
});

on("slip:edit", ({ detail }) => drawBoxes(detail.figures ? null : boxesOf("points").map((box) => box.parentElement.matches(".in-full"))));
on("slip:answer", ({ detail }) => drawBoxes(detail.in_full));
on("slip:seated", () => hasKeyboard && goOn());
on("slip:load", () => {
  slip.in_full ??= inFull.checked;
  row = new RowKeys(row.pauses);
  sessionStorage.setItem(HABIT, JSON.stringify(row.habit ?? null));
  moved = afterRow = ignoredEnter = null;
  drawBoxes();
});
