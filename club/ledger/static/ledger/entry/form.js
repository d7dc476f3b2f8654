// The slip that the form shows. The browser owns it: the server's answers only add results and questions.
import { notePrivacy } from "../outbox/store.js";

export const form = document.getElementById("slip");
export const hasKeyboard = matchMedia("(pointer: fine)").matches;

// What the page was given: the rules, the tables with their last players, and today's date.
export const house = JSON.parse(document.getElementById("house").textContent);

notePrivacy(house.privacy);

export let slip = house.slip;

export const rule = () => house.rules.find((each) => each.id === Number(slip.rule_set)) ?? house.rules[0];
export const onDuty = () => Number(document.getElementById("turn")?.dataset.account) || null;
export const on = (type, listener) => form.addEventListener(type, listener);
export const emit = (type, detail) => form.dispatchEvent(new CustomEvent(type, { detail }));

// Call it after every edit of the slip. `figures` says that what was asked about the old ones no longer holds.
export const edited = ({ figures = false } = {}) => emit("slip:edit", { figures });

export function load(next) {
  slip = next;
  emit("slip:load");
}

// A field's name is its path in the slip, such as "columns.2.points".
export const valueAt = (path) => path.split(".").reduce((holder, key) => holder?.[key], slip);

export function setAt(path, value) {
  const keys = path.split(".");
  const last = keys.pop();
  keys.reduce((holder, key) => holder[key], slip)[last] = value;
}

// Calls `listener` with the attribute's value when an element that has it is clicked.
export function onClick(attribute, listener) {
  document.addEventListener("click", ({ target }) => {
    const clicked = target.closest(`[${attribute}]`);
    if (clicked) listener(clicked.getAttribute(attribute), clicked);
  });
}
