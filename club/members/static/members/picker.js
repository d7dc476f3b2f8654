// The dialog in which members are chosen. The page needs {% picker_dialog %}, which a MemberField brings.
//
// A person is { member: id, name, number, pays_no_fee, is_guest, … }. The options are
//   title: the question;
//   exclude: the ids of those who can't be chosen;
//   marked, mark: the ids of those who get a badge and come last, and its text;
//   mayAdd: offers to add a member or a guest;
//   removal: the text of a button that answers "remove";
//   above: an element of the page's own to show above the list, until something is typed.
import { Search, isComposing } from "./picker/search.js";

const USUAL = { title: "", exclude: [], marked: [], mark: "", mayAdd: false, removal: "" };
const hasKeyboard = matchMedia("(pointer: fine)").matches;
let dialog, search;
let picking = null; // { onPick, resolve }

function prepare() {
  if (dialog) return;
  dialog = document.importNode(document.querySelector("[data-picker-dialog]").content.firstElementChild, true);
  document.body.append(dialog);
  search = new Search(dialog.firstElementChild, take);
  const { box, close, remove } = search.parts;
  // On a phone the keyboard would cover the recent players, who are the usual choice.
  (hasKeyboard ? box : close).autofocus = true;
  close.addEventListener("click", () => finish(null));
  remove.addEventListener("click", () => finish("remove"));
  dialog.addEventListener("click", ({ target }) => target === dialog && finish(null));
  dialog.addEventListener("cancel", () => finish(null));
  dialog.addEventListener("keydown", (event) => isTyping(event) && !event.target.matches("input:not([type=radio])") && box.focus());
}

// A key that belongs in the search box, as a barcode reader's do wherever the focus is.
export const isTyping = (event) => /^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey && !isComposing(event);

function ask(options) {
  search.update(options);
  dialog.querySelector("#picking-for").textContent = search.options.title;
  search.parts.remove.textContent = search.options.removal;
  search.parts.remove.hidden = !search.options.removal;
}

async function take(person) {
  const asked = picking;
  const next = await asked?.onPick(person);
  if (picking !== asked) return;
  if (next === false) finish(person);
  else ask({ marked: [...search.options.marked, person.member], ...next });
}

function finish(outcome) {
  const asked = picking;
  picking = null;
  search.stop();
  dialog.close();
  asked?.resolve(outcome);
}

// Stays open for the next person until `onPick` gives false. It may give other options for the next one.
// Gives the last person if `onPick` ended it, "remove", or null if the dialog was closed.
export function pickMembers({ onPick, ...options }) {
  prepare();
  picking?.resolve(null);
  search.start({ ...USUAL, ...options });
  search.parts.above.replaceChildren(options.above ?? "");
  ask({});
  if (!dialog.open) dialog.showModal();
  search.parts.above.parentElement.scrollTop = 0;
  return new Promise((resolve) => (picking = { onPick, resolve }));
}

// Gives the person, "remove", or null if the dialog is closed.
export const pickMember = (options = {}) => pickMembers({ ...options, onPick: () => false });

// Gets the likely people now, so that the dialog opens with them at once, and has them when the signal goes.
export function fetchAhead() {
  prepare();
  search.source.find("");
}

export const closePicker = () => picking && finish(null);
export const focusSearch = () => search.parts.box.focus();
