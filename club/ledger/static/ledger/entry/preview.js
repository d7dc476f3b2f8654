// Asks the server what the slip comes to. Only the answer for the slip as it now stands is shown.
import { now } from "../outbox/clock.js";
import { request } from "../outbox/request.js";
import { steadily } from "../outbox/steady.js";
import { showValue } from "./fields.js";
import { emit, form, house, on, slip } from "./form.js";

const PAUSE_MS = 120;
const RETRY_MS = 3000;
const verdict = document.getElementById("verdict");
let timer = null;
let isAsking = false;
let edits = 0;
let answered = null; // the answer for the present slip
let shownVerdict = null;
let refusal = "";

// Undefined until the server has said.
export const isReady = () => answered?.ready;

function showVerdict(html) {
  if (html === shownVerdict) return;
  const focused = verdict.contains(document.activeElement) && document.activeElement.id;
  verdict.innerHTML = shownVerdict = html;
  verdict.querySelectorAll("[name]").forEach(showValue);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

export function say(text, className) {
  showVerdict(Object.assign(document.createElement("p"), { className, textContent: text }).outerHTML);
}

// For a Save that can't go ahead.
export function pointOut() {
  form.classList.add("refused");
  verdict.scrollIntoView({ block: "center" });
}

// Why the server refused the slip. It stands until the next edit, unless the preview has a question of its own.
export function explain(message) {
  refusal = message;
  say(message, "notice error");
  pointOut();
  preview();
}

export function show(answer) {
  answered = answer;
  if (refusal && answer.ready !== false) say(refusal, "notice error");
  else showVerdict(answer.verdict ?? "");
  for (const part of form.querySelectorAll("[data-result]")) part.innerHTML = answer.results?.[part.id] ?? "";
  for (const field of form.querySelectorAll("#typed [name]")) {
    if (answer.invalid?.includes(field.name)) field.setAttribute("aria-invalid", "true");
    else field.removeAttribute("aria-invalid");
  }
  form.classList.remove("asking");
  emit("slip:answer", answer);
}

async function ask() {
  if (isAsking) return;
  isAsking = true;
  const asked = edits;
  const sent = JSON.stringify({ ...slip, saved_at: now() }, (_key, value) => (value === "-" ? "" : value));
  const { answer, message } = await request(location.pathname, { do: "preview", slip: sent });
  isAsking = false;
  if (answer?.today) Object.assign(house, { today: answer.today, day_ends: answer.day_ends });
  if (asked !== edits) return ask();
  if (!answer) timer = setTimeout(ask, RETRY_MS);
  steadily(verdict, () => {
    if (asked !== edits) return;
    if (answer) show(answer);
    else say(message || form.dataset.offline, "status");
  });
}

export function preview() {
  edits += 1;
  answered = null;
  clearTimeout(timer);
  timer = setTimeout(ask, PAUSE_MS);
}

// Old questions go with the key that outdates them, so that no answer ever pulls the fields upwards.
function forget() {
  form.classList.remove("refused");
  showVerdict("");
}

on("slip:edit", ({ detail }) => {
  refusal = "";
  if (detail.figures) forget();
  form.classList.add("asking");
  preview();
});

on("slip:load", () => {
  refusal = "";
  forget();
  for (const part of form.querySelectorAll("[data-result]")) part.replaceChildren();
  for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  preview();
});
