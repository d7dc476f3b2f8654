// Keeps the floor as the server has it, and its clocks running.
import { poll } from "../base/polling.js";
import { now } from "../ledger/outbox/clock.js";
import { request } from "../ledger/outbox/request.js";
import { steadily } from "../ledger/outbox/steady.js";
import { floor } from "./screens.js";

const REFRESH_MS = 2000;
const trouble = document.getElementById("trouble");
const shown = new Map(); // each part's HTML, as it came
let { stamp } = floor.dataset;
let asks = 0;
let drawnAsk = 0;

export const secondsSince = (since) => Math.max(0, now() / 1000 - since);

export function drawClocks() {
  for (const clock of document.querySelectorAll("[data-since]")) {
    clock.textContent = floor.dataset.minutes.replace("#", Math.floor(secondsSince(clock.dataset.since) / 60));
  }
}

// A sheet that is open is a copy, and stays as it is.
function draw(html) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const focused = floor.contains(document.activeElement) && document.activeElement.id;
  for (const part of fresh.querySelectorAll("[data-live]")) {
    const old = document.getElementById(part.id);
    if (!old || shown.get(part.id) === part.innerHTML) continue;
    shown.set(part.id, part.innerHTML);
    const scrolled = old.querySelector("ol")?.scrollLeft;
    old.replaceChildren(...part.childNodes);
    if (scrolled) old.querySelector("ol").scrollLeft = scrolled;
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  drawClocks();
  floor.dispatchEvent(new Event("floor:drawn"));
}

export async function refresh() {
  const asked = (asks += 1);
  const { status, answer, message } = await request(`${floor.dataset.news}?stamp=${stamp}`);
  if (asked < drawnAsk) return;
  drawnAsk = asked;
  trouble.textContent = message || floor.dataset.offline;
  trouble.hidden = Boolean(answer) || (floor.hidden && !status);
  if (!answer) return;
  // The tables or the rules have changed, and the form knows only those that the page came with.
  const isIdle = !floor.hidden && !document.querySelector("dialog[open]");
  if (answer.setup !== floor.dataset.setup && isIdle) return location.reload();
  if (!answer.html) return;
  stamp = answer.stamp;
  steadily(floor, () => draw(answer.html));
}

for (const part of floor.querySelectorAll("[data-live]")) shown.set(part.id, part.innerHTML);
drawClocks();
poll(() => document.hidden || drawClocks() || refresh(), REFRESH_MS);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("online", refresh);
