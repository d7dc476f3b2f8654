// The dialog in which a seat's player is chosen.
import { slip } from "./form.js";

const hasKeyboard = matchMedia("(pointer: fine)").matches;

function open(position) {
  const dialog = document.getElementById("picker");
  const search = document.getElementById("search");
  slip().elements.picking.value = position;
  search.value = "";
  document.getElementById("picking-for").textContent = document.getElementById(`who${position}`)?.title ?? "";
  document.getElementById("candidates").replaceChildren();
  // On a phone the keyboard would cover the recent players, who are the usual choice.
  (hasKeyboard ? search : dialog.querySelector("[data-close]")).autofocus = true;
  dialog.showModal();
  search.dispatchEvent(new Event("opened"));
}

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-pick]");
  if (opener) open(opener.dataset.pick);
  if (target.closest("[data-close]") || target.id === "picker") document.getElementById("picker").close();
});

document.addEventListener("keydown", (event) => {
  if (!event.target.matches("#picker input") || event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
  event.preventDefault();
  // Only once the list is the answer to what was typed, and never for a name that is new.
  const list = document.querySelector(".candidates");
  if (list?.dataset.for === event.target.value.trim()) list.querySelector("button")?.click();
});

// The dialog covers the place where other failures are shown.
document.addEventListener("htmx:sendError", ({ target }) => {
  if (target.id !== "search") return;
  document.getElementById("picking-for").textContent = document.getElementById("trouble").dataset.offline;
});

document.addEventListener("slip:drawn", () => {
  if ("pickNext" in slip().dataset) open(slip().dataset.pickNext);
});
