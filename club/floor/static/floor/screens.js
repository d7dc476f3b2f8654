// Shows the floor or the entry form. The phone's Back button returns from the form.
import { on, slip } from "../ledger/entry/form.js";
import { tableName } from "../ledger/entry/table_chips.js";

export const floor = document.getElementById("floor");
const entry = document.getElementById("floor-entry");
let scrolled = 0;

function show(isEntering) {
  if (entry.hidden !== isEntering) return;
  if (isEntering) scrolled = scrollY;
  floor.hidden = isEntering;
  entry.hidden = !isEntering;
  scrollTo(0, isEntering ? 0 : scrolled);
}

export function showForm() {
  if (entry.hidden) history.pushState(history.state, "");
  show(true);
}

function showFloor() {
  if (!entry.hidden) history.back();
  show(false);
}

history.scrollRestoration = "manual";
addEventListener("popstate", () => show(false));
on("slip:reopening", showForm);
on("slip:saved", showFloor);
on("slip:load", () => (document.getElementById("entering").textContent = tableName(slip.table)));
document.getElementById("to-floor").addEventListener("click", showFloor);
// With no network, loading the page again would lose the form.
document.querySelector(".tabs .to-enter").addEventListener("click", (event) => {
  event.preventDefault();
  showFloor();
});

// The second half of a double tap would land on whatever the first has brought up.
let lastTapped = null;
addEventListener("click", (event) => {
  if (event.detail > 1 && lastTapped?.matches("#floor *, #floor-sheet *, #save, #to-floor")) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    lastTapped = event.target.closest("button");
  }
}, { capture: true });
