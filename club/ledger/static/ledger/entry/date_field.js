// The date on the entry screen and on a correction.
import { chooseDay, dayName, today } from "./days.js";
import { setText } from "./fields.js";
import { edited, emit, house, on, onClick, slip } from "./form.js";

const field = document.getElementById("day");
const note = document.getElementById("day-note");
const save = document.getElementById("save");

function draw() {
  const day = slip.day || today();
  field.max = today();
  if (field !== document.activeElement) field.value = day;
  if (!note) return;
  const named = (pattern) => pattern.replace("{day}", dayName(day));
  note.hidden = day === today();
  setText(note.firstElementChild, named(note.dataset.words));
  setText(save, note.hidden ? save.dataset.usual : named(save.dataset.otherDay));
}

function choose(day) {
  if (slip.seen) slip.day = day;
  else Object.assign(slip, chooseDay(day === today() ? "" : day), { played_at: null });
  edited();
  emit("slip:dated");
}

// A date that is only half typed has no value, or a year such as 0020.
field.addEventListener("input", () => !house.is_players && field.value >= field.min && choose(field.value));
field.addEventListener("blur", draw);
onClick("data-today", () => choose(today()));
for (const type of ["slip:load", "slip:edit", "slip:tick", "slip:answer"]) on(type, draw);
