// Who is here: ticking a whole group, and keeping count.
import { tick } from "../members/picker/fields.js";

const form = document.getElementById("draw");
const checklist = form.querySelector(".members-picker");
const count = document.getElementById("count");
const ticked = () => checklist.querySelectorAll(".people :checked");

function showCount() {
  count.value = count.dataset.wording.replace("{n}", ticked().length);
}

form.addEventListener("change", showCount);
form.addEventListener("click", ({ target }) => {
  const group = target.closest("[data-tick]")?.dataset.tick;
  if (group === undefined) return;
  if (!group) for (const box of ticked()) box.checked = false;
  tick(checklist, group ? JSON.parse(group) : []);
});

showCount();
form.querySelector(".errorlist:not(:empty)")?.scrollIntoView({ block: "center" });
