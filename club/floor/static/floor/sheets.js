// What opens on a seat, a table or someone who waits. The server wrote each sheet: see floor/live.html.
import { onClick } from "../ledger/entry/form.js";
import { closePicker, focusSearch, isTyping, pickMember } from "../members/picker.js";
import { drawClocks, secondsSince } from "./live.js";
import { floor } from "./screens.js";
import { say, send } from "./taps.js";

const dialog = document.getElementById("floor-sheet");
let moving = null; // the fields of the seat whose player is being moved

const parsed = (query) => Object.fromEntries(new URLSearchParams(query));
const fieldsOf = (sheet) => (sheet ? { ...parsed(sheet.dataset.fields), ...Object.fromEntries(new FormData(sheet)) } : {});
const copyOf = (template) => document.importNode(template.content, true);

function sheetOf(opener) {
  const sheet = copyOf(opener.nextElementSibling).firstElementChild;
  // A game that has only just begun is the newcomer's. An older one has probably ended.
  const choice = sheet.querySelector("[data-began]");
  const hasJustBegun = choice && secondsSince(choice.dataset.began) < Number(floor.dataset.shortestGame);
  if (choice) choice.querySelector(`[value="${Number(hasJustBegun)}"]`).checked = true;
  return sheet;
}

async function pickFor(opener) {
  const { title, picks } = opener.dataset;
  const sheet = sheetOf(opener);
  if (picks === "seat") sheet.append(copyOf(document.getElementById("floor-shortcuts")));
  const marked = [...floor.querySelectorAll("[data-sitter]")].map((seat) => Number(seat.dataset.sitter));
  const picked = pickMember({ title, above: sheet, marked, mark: floor.dataset.seated, mayAdd: true });
  drawClocks();
  const person = await picked;
  if (person) send({ ...fieldsOf(sheet), do: picks, member: person.member });
}

function openSheet(opener) {
  document.getElementById("sheet-title").textContent = opener.dataset.title;
  document.getElementById("sheet-body").replaceChildren(sheetOf(opener));
  dialog.showModal();
}

function shut() {
  closePicker();
  dialog.close();
}

function setMoving(fields, question = "") {
  moving = fields;
  floor.classList.toggle("moving", Boolean(moving));
  say(question, { tone: "warning", stays: true });
}

onClick("data-opens", (kind, opener) => {
  const { target, sitter } = opener.dataset;
  const moved = moving;
  if (moved) setMoving(null);
  if (moved && target) send({ ...moved, ...parsed(target), to_sitter: sitter, do: "move" });
  else if (kind === "picker") pickFor(opener);
  else openSheet(opener);
});

onClick("data-moves", (question, button) => {
  shut();
  setMoving(fieldsOf(button.form), question);
});

// Another app's button, in one of the floor's slots, names its own address with `data-post`.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-fields], button[data-post]");
  if (target === dialog || target.closest("[data-shut]") || button) shut();
  if (moving && (button || target.closest("#floor-dismiss, [data-slip]"))) setMoving(null);
  if (!button) return;
  const { post, fields } = button.dataset;
  send({ ...(post ? {} : fieldsOf(button.form)), ...parsed(fields) }, post);
});

// A card that is scanned, or a number that is typed, with nothing open puts its bearer on the waiting list.
addEventListener("keydown", (event) => {
  const join = document.getElementById("floor-join");
  if (!join || floor.hidden || !isTyping(event) || document.querySelector("dialog[open]")) return;
  event.stopPropagation();
  pickFor(join);
  focusSearch();
}, { capture: true });
