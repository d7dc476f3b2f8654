// Draws the slip into the form's templates, and writes what is typed back into it.
// An element stays for as long as its column does, so that focus and half-made taps survive.
import { edited, form, hasKeyboard, house, on, onClick, rule, setAt, slip, valueAt } from "./form.js";
import { isWide, setMode, setRule } from "./slip.js";

const copies = new WeakMap();
const all = (selector, root = form) => [...root.querySelectorAll(selector)];
const nameAt = (index) => slip.columns[index].name || form.dataset.unnamed.replace("#", index + 1);
const isRuleOffered = () => rule().id === slip.rule_set && rule().name === slip.rule_name;

// What `data-if` can ask.
const CONDITIONS = {
  oneRule: () => house.rules.length === 1 && isRuleOffered(),
  ruleChoice: () => !CONDITIONS.oneRule(),
  points: () => slip.mode !== "stated",
  results: () => slip.mode !== "points",
  marks: () => slip.mode !== "points" && (rule().marks === "apart" || (rule().marks && slip.with_marks)),
  marksOptional: () => slip.mode !== "points" && rule().marks === "valued",
  both: () => house.slip?.mode === "both",
  fees: () => rule().charges_fees,
};

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

// Keeps `count` copies before the template. A # in an attribute becomes the copy's index.
export function repeat(template, count) {
  if (!copies.has(template)) copies.set(template, []);
  const made = copies.get(template);
  while (made.length > count) made.pop().remove();
  while (made.length < count) {
    const copy = template.content.firstElementChild.cloneNode(true);
    for (const { attributes } of [copy, ...all("*", copy)]) {
      for (const each of attributes) if (each.name !== "href") each.value = each.value.replace("#", made.length);
    }
    template.before(copy);
    made.push(copy);
  }
  return made;
}

// Setting an equal value would move the caret, and end what an input method is composing.
export function showValue(field) {
  const value = valueAt(field.name) ?? "";
  if (field.type === "radio") field.checked = field.value === String(value);
  else if (field.type === "checkbox") field.checked = field.hasAttribute("value") ? field.value === value : Boolean(value);
  else if (field.value !== String(value)) field.value = value;
}

function drawColumn(copy, index) {
  for (const label of all("[data-name]", copy)) setText(label, nameAt(index));
  for (const field of all("[data-label]", copy)) {
    field.setAttribute("aria-label", field.dataset.label.replace("{name}", () => nameAt(index)));
  }
  for (const who of all("[data-pick]", copy)) {
    who.classList.toggle("vacant", !slip.columns[index].member);
    setText(who.firstElementChild, slip.columns[index].name || who.dataset.vacant);
  }
}

// The select's first option is its own, and stands for nobody.
function offerPlayers(select) {
  select.length = slip.columns.length + 1;
  slip.columns.forEach((_column, index) => {
    select.options[index + 1].value = index;
    setText(select.options[index + 1], nameAt(index));
  });
}

// A slip can outlast its rule, which is then retired or lost in a restore. Any other must be there to choose.
function showFormerRule() {
  const option = document.getElementById("former-rule");
  setText(option, slip.rule_name);
  option.selected = true;
}

function draw() {
  for (const template of all('template[data-each="columns"]')) repeat(template, slip.columns.length).forEach(drawColumn);
  for (const template of all('template[data-each="yakuman"]')) repeat(template, slip.yakuman.length);
  all("select[data-players]").forEach(offerPlayers);
  for (const part of all("[data-if]")) part.hidden = !CONDITIONS[part.dataset.if]();
  all("#typed [name]").forEach(showValue);
  if (!isRuleOffered()) showFormerRule();
  for (const box of all("[name$='.no_fee']")) {
    box.checked = valueAt(box.name) ?? valueAt(box.name.replace("no_fee", "pays_no_fee"));
  }
}

// Events that the rule doesn't price are folded away, unless this game has them.
function placeEvents() {
  const isUsed = (kind) => slip[kind]?.length || slip.columns.some((column) => column[kind]);
  for (const part of all("[data-event]").sort((a, b) => a.dataset.order - b.dataset.order)) {
    const kind = part.dataset.event;
    const isShown = rule().priced.includes(kind) || isUsed(kind) || (kind === "sticks" && slip.mode !== "stated");
    document.getElementById(isShown ? "events" : "folded-events").append(part);
  }
}

function valueOf(field) {
  if (field.type !== "checkbox") return field.value;
  return field.hasAttribute("value") ? (field.checked ? field.value : "") : field.checked;
}

function take(field) {
  if (field.name === "mode") setMode(slip, field.value);
  else setAt(field.name, valueOf(field));
  if (field.name === "rule_set") setRule(slip, rule(), { mayBeWide: "mayBeWide" in form.dataset });
  if (["mode", "rule_set"].includes(field.name)) placeEvents();
  slip.yakuman = slip.yakuman.filter((won) => won.winner !== "");
  edited({ figures: "cell" in field.dataset });
}

on("input", ({ target }) => target.matches("#typed [name]") && take(target));

on("change", ({ target }) => {
  if (target.id !== "add-yakuman" || !target.value) return;
  slip.yakuman.push({ winner: target.value, discarder: "", multiple: "1", name: "" });
  target.value = "";
  edited();
  // An arrow key chooses at once, and the next one must not add another.
  if (hasKeyboard) document.getElementById(`yakuman${slip.yakuman.length - 1}`).focus();
});

onClick("data-sticks", (sticks) => {
  slip.sticks = sticks;
  edited({ figures: true });
});

for (const list of all("datalist[data-names]")) list.append(...list.dataset.names.split(", ").map((name) => new Option(name)));

on("submit", (event) => event.preventDefault());
on("slip:edit", draw);
on("slip:load", () => {
  if (isWide(slip)) slip.dealer = null;
  placeEvents();
  draw();
  if (slip.note || slip.time) document.getElementById("more")?.toggleAttribute("open", true);
});
