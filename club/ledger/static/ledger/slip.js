// The entry form. It only moves text about: every number is worked out by the server.
import { slip, send } from "./form.js";
import "./typing.js";
import "./picker.js";
import "./unsent.js";

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-redraw]")) send("redraw");
});

// A preview redraws the questions, and would wipe an answer that was given while it was on its way.
let isPreviewStale = false;
document.addEventListener("input", () => (isPreviewStale = true));
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.elt.id === "preview") isPreviewStale = false;
});

let unfolded = [];
let scrolledAcross = [];
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  // A late preview must not write on the form of the next game.
  const asker = detail.requestConfig.elt;
  if (!asker.isConnected || (asker.id === "preview" && isPreviewStale)) detail.shouldSwap = false;
  unfolded = [...slip().querySelectorAll("details[open]")].map((details) => details.id);
  scrolledAcross = [...slip().querySelectorAll(".scrolls")].map((box) => box.scrollLeft);
});

document.addEventListener("slip:drawn", () => {
  const form = slip();
  const saved = "saved" in form.dataset;
  for (const details of form.querySelectorAll("details")) {
    details.open ||= !saved && unfolded.includes(details.id);
  }
  form.querySelectorAll(".scrolls").forEach((box, index) => (box.scrollLeft = scrolledAcross[index] ?? 0));
  const table = form.querySelector(".tables [aria-current]");
  if (table) table.parentElement.scrollLeft = table.offsetLeft - table.parentElement.clientWidth / 2;
  if (saved) form.querySelector(".receipt")?.scrollIntoView({ block: "nearest" });
  if ("refused" in form.dataset) {
    form.querySelector(".notice.error, .errorlist")?.scrollIntoView({ block: "center" });
  }
});

// A screen that was left on overnight must not offer yesterday's date.
let dayEndsAt = Infinity;
document.addEventListener("slip:drawn", () => {
  dayEndsAt = Date.now() + 1000 * (slip().dataset.dayLeft ?? Infinity);
});
setInterval(() => {
  if (Date.now() > dayEndsAt && !slip().querySelector("[data-cell]:not(:placeholder-shown)")) send("today");
}, 5000);

const announce = () => document.dispatchEvent(new Event("slip:drawn"));
document.addEventListener("htmx:afterSettle", ({ target }) => target.id === "slip" && announce());
document.addEventListener("DOMContentLoaded", announce);
