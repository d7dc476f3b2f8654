// The picker in a form: a button for one member, and a checklist for several. Each sends `change`, as a field does.
import { focusSearch, isTyping, pickMember } from "../picker.js";
import { Search } from "./search.js";

const optionsOf = ({ dataset }) => ({ exclude: dataset.exclude?.split(" ") ?? [], mayAdd: "mayAdd" in dataset });

function announce(input) {
  for (const type of ["input", "change"]) input.dispatchEvent(new Event(type, { bubbles: true }));
}

// Beside a text box, which may also hold a new name, the button writes the member's name there.
async function pickFor(field) {
  const { title, removal = "", blank, blankValue } = field.dataset;
  const person = await pickMember({ title, removal, ...optionsOf(field) });
  if (!person) return;
  const page = field.closest("[data-member-page]")?.dataset.memberPage;
  if (page) return location.assign(page.replace("/0/", `/${person.member}/`));
  const input = field.querySelector("input");
  if (input.type === "text") {
    input.value = person.name;
  } else {
    input.value = person.member ?? blankValue;
    field.querySelector("button span").textContent = person.name ?? blank;
  }
  announce(input);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest(".member-picker button")) pickFor(target.closest(".member-picker"));
});
document.addEventListener("keydown", (event) => {
  if (!event.target.matches(".member-picker button") || !isTyping(event)) return;
  pickFor(event.target.parentElement);
  focusSearch();
});

// Ticks these people in a checklist. Whoever is not yet listed joins it at the top.
export function tick(checklist, people) {
  const list = checklist.querySelector(".people");
  const boxes = new Map([...list.querySelectorAll("input")].map((box) => [box.value, box]));
  for (const { member, name } of people) {
    let box = boxes.get(String(member));
    if (!box) {
      box = Object.assign(document.createElement("input"), { type: "checkbox", name: checklist.dataset.name, value: member });
      const chip = Object.assign(document.createElement("label"), { className: "chip" });
      chip.append(box, name);
      list.prepend(chip);
    }
    box.checked = true;
  }
  announce(list);
}

function startChecklist(checklist) {
  if (checklist.search) return;
  const ticked = () => [...checklist.querySelectorAll(".people :checked")].map((box) => box.value);
  const take = (person) => tick(checklist, [person]);
  checklist.search = new Search(checklist.querySelector(".finder"), take, { inChecklist: true });
  checklist.search.start({ ...optionsOf(checklist), marked: ticked() });
  checklist.addEventListener("change", () => checklist.search.update({ marked: ticked() }));
  checklist.querySelector(".people").addEventListener("keydown", (event) => {
    if (isTyping(event)) checklist.search.parts.box.focus();
  });
}

const startChecklists = () => document.querySelectorAll(".members-picker").forEach(startChecklist);
document.addEventListener("htmx:load", startChecklists);
startChecklists();
