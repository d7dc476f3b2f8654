// Swapping two seats: tap both names, or press Alt with an arrow in a player's box.
import { edited, form, on, onClick, slip } from "../../ledger/entry/form.js";
import { swapColumns } from "../../ledger/entry/slip.js";

const hint = document.getElementById("swapping");
let chosen = null;

function choose(position) {
  chosen = position;
  form.querySelectorAll("[data-pick]").forEach((name, index) => {
    name.removeAttribute("aria-haspopup");
    name.setAttribute("aria-pressed", index === chosen);
  });
  const { idle, asking } = hint.dataset;
  hint.textContent = chosen === null ? idle : asking.replace("{name}", () => slip.columns[chosen].name);
}

function swap(one, other) {
  if (one !== other) {
    swapColumns(slip, one, other);
    edited({ figures: true });
  }
  choose(null);
}

onClick("data-pick", (position) => (chosen === null ? choose(Number(position)) : swap(chosen, Number(position))));

on("keydown", (event) => {
  const step = event.altKey && { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const seats = [...form.querySelectorAll(".seat")];
  const from = seats.indexOf(event.target.closest(".seat"));
  if (!step || from < 0 || !seats[from + step]) return;
  event.preventDefault();
  swap(from, from + step);
  document.getElementById(event.target.id.replace(/\d+$/, from + step)).focus();
});

on("slip:load", () => choose(null));
document.getElementById("verdict").after(hint);
