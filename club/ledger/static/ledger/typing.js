// Typing numbers quickly: the ± button, moving on by itself, and Enter.
import { slip, send } from "./form.js";

const MINUS = /^\s*[-−－ー▲△×]/;
const hasKeyboard = matchMedia("(pointer: fine)").matches;
const cells = () => [...slip().querySelectorAll("[data-cell]")];
const after = (cell) => cells()[cells().indexOf(cell) + 1];
let arrivedAt = null; // the cell that the cursor moved to by itself
let typedAhead = null; // keys pressed while a row is being saved

function moveTo(cell) {
  cell.focus();
  cell.select();
  cell.closest("td")?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

// Keeps the phone's number pad up while ± is tapped.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest("[data-sign]")) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const input = target.closest("[data-sign]")?.nextElementSibling;
  if (!input) return;
  input.value = MINUS.test(input.value) ? input.value.replace(MINUS, "") : `-${input.value.replace(/^[+＋○]/, "")}`;
  if (input.value === "-" || !input.value) input.focus();
  input.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("input", (event) => {
  const cell = event.target;
  if (!cell.matches("[data-hundreds]") || event.isComposing || event.data?.length !== 1) return;
  // Someone who types 42300 in full has the last two zeros left over.
  if (cell === arrivedAt && cell.value === "00") cell.value = "";
  else if (/^\D?\d{3}$/.test(cell.value) && after(cell)?.value === "") {
    arrivedAt = after(cell);
    moveTo(arrivedAt);
  }
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  // Safari ends the input method's own Enter with keyCode 229 and no isComposing.
  if (event.isComposing || event.keyCode === 229 || !target.matches("#typed input")) return;
  if (typedAhead && /^([-.\d]|Enter)$/.test(key)) typedAhead.push(key);
  else if (!press(key, target, event.shiftKey)) return;
  event.preventDefault();
});

// True where the key was dealt with.
function press(key, input, backwards = false) {
  if (key !== "Enter" && (key !== "Tab" || backwards)) return false;
  // Many press Enter or Tab after each number, though the cursor has already moved on.
  const isHabit = input === arrivedAt && !input.value;
  arrivedAt = null;
  if (isHabit) return true;
  if (input.matches("[data-cell]") && after(input)) moveTo(after(input));
  else if (key === "Tab") return false;
  else {
    typedAhead = [];
    send("save");
  }
  return true;
}

// A lone minus is a number on its way, not a mistake.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id !== "preview") return;
  for (const cell of slip().querySelectorAll(".cell input")) {
    if (cell.value === "-") detail.formData.set(cell.name, "");
  }
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.successful && detail.requestConfig.elt.id === "slip") typedAhead = null;
});

document.addEventListener("slip:drawn", () => {
  const keys = typedAhead;
  typedAhead = arrivedAt = null;
  if (!("saved" in slip().dataset) || !(keys || hasKeyboard)) return;
  moveTo(cells()[0]);
  for (const key of keys ?? []) {
    if (typedAhead) typedAhead.push(key);
    else if (!press(key, document.activeElement)) document.execCommand("insertText", false, key);
  }
});
