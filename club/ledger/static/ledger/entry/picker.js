// The dialog in which a player is chosen.
import { request } from "../outbox/request.js";
import { steadily } from "../outbox/steady.js";
import { newId } from "../outbox/store.js";
import { hasKeyboard, onClick, slip } from "./form.js";

const dialog = document.getElementById("picker");
const search = document.getElementById("search");
const list = document.getElementById("candidates");
const hint = document.getElementById("picking-for");
const removal = document.getElementById("remove-column");
let recent = null; // the list for an empty search, fetched ahead so that it opens at once
let shown = null; // the answer on the screen
let picking = null; // { resolve, key }
let awaitsEnter = false;
let timer = null;

const typed = () => search.value.trim();

function show(answer) {
  shown = answer;
  list.innerHTML = answer?.html ?? "";
  for (const button of markSeated()) if (!answer.text) button.parentElement.append(button);
}

// Returns the buttons of those who already have a column.
function markSeated() {
  const seated = slip.columns.map((column) => column.member);
  const buttons = [...list.querySelectorAll("[data-player]")];
  const marked = buttons.filter((button) => seated.includes(JSON.parse(button.dataset.player).member));
  for (const button of buttons) button.querySelector("[data-seated]").hidden = !marked.includes(button);
  return marked;
}

async function find(text) {
  const { answer, message } = await request(`${dialog.dataset.source}?${new URLSearchParams({ name: text })}`);
  if (answer && !text) recent = answer;
  if (!dialog.open || text !== typed()) return;
  if (!answer) hint.textContent = message || dialog.dataset.offline;
  else if (shown?.text !== text) steadily(list, () => text === typed() && show(answer));
  if (answer && awaitsEnter) takeExact(answer);
}

// Enter never guesses: 林 is not 小林, even where nobody is called 林.
function takeExact({ exact }) {
  awaitsEnter = false;
  if (exact) finish(exact);
  else hint.textContent = dialog.dataset.inexact;
}

function finish(choice) {
  const asked = picking;
  picking = null;
  dialog.close();
  asked?.resolve(choice);
}

// Gives the player, "remove", or null if the dialog is closed.
// With `goesOn`, the list stays in the order that the last choice was made from.
export function pickPlayer(title, { mayRemove = false, goesOn = false } = {}) {
  const keepsOrder = goesOn && shown?.text === "";
  search.value = "";
  awaitsEnter = false;
  hint.textContent = title;
  removal.hidden = !mayRemove;
  if (keepsOrder) markSeated();
  else show(recent);
  // On a phone the keyboard would cover the recent players, who are the usual choice.
  (hasKeyboard ? search : dialog.querySelector("[data-close]")).autofocus = true;
  dialog.showModal();
  find("");
  return new Promise((resolve) => (picking = { resolve, key: newId() }));
}

onClick("data-player", (player) => finish(JSON.parse(player)));
onClick("data-close", (choice) => finish(choice || null));
dialog.addEventListener("click", ({ target }) => target === dialog && finish(null));
dialog.addEventListener("cancel", () => finish(null));

onClick("data-add", async (kind) => {
  const asked = picking;
  const reading = list.querySelector("input")?.value ?? "";
  hint.textContent = dialog.dataset.adding;
  const fields = { kind, name: shown.text, reading, attempt: asked.key };
  const { answer, message } = await request(dialog.dataset.source, fields);
  if (picking !== asked) return;
  if (answer) finish(answer.exact);
  else hint.textContent = message || dialog.dataset.offline;
  find("");
});

search.addEventListener("input", () => {
  awaitsEnter = false;
  clearTimeout(timer);
  if (!typed() && recent) show(recent);
  else timer = setTimeout(() => find(typed()), 100);
});

search.addEventListener("keydown", (event) => {
  if (event.isComposing || event.keyCode === 229) return;
  if (event.key === "ArrowDown") list.querySelector("button")?.focus();
  else if (event.key !== "Enter") return;
  else if (shown?.text === typed()) takeExact(shown);
  else awaitsEnter = true;
  event.preventDefault();
});

find("");
