// Ticking who is here: finding a name, ticking a whole group, and keeping count.
import { folded } from "../seasons/folding.js";

const form = document.getElementById("draw");
const find = document.getElementById("find");
const count = document.getElementById("count");
const boxes = [...form.querySelectorAll("[name=players]")];

function show() {
  const sought = folded(find.value);
  for (const { parentElement: chip } of boxes) chip.hidden = !folded(chip.dataset.search).includes(sought);
  count.value = count.dataset.wording.replace("{n}", boxes.filter((box) => box.checked).length);
  document.getElementById("add-member").hidden = !sought;
}

form.addEventListener("input", ({ target }) => {
  if (target.name === "players") find.value = "";
  show();
});

form.addEventListener("click", ({ target }) => {
  const group = target.closest("[data-tick]")?.dataset.tick;
  if (group === undefined) return;
  const ids = group.split(" ");
  for (const box of boxes) box.checked = Boolean(group) && (box.checked || ids.includes(box.value));
  show();
});

// Left alone, Enter would press the form's first button, which adds a guest.
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || event.keyCode === 229 || !event.target.matches("input")) return;
  event.preventDefault();
  const found = boxes.filter((box) => !box.parentElement.hidden);
  if (event.target !== find) form.querySelector(".draw-bar button").click();
  else if (find.value && found.length === 1) {
    found[0].checked = true;
    find.value = "";
    show();
  }
});

show();
form.querySelector(".errorlist")?.scrollIntoView({ block: "center" });
