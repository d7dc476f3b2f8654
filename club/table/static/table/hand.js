// The form for a hand. The ticks stay in the browser, and the server answers with the payment.
import { poll } from "../base/polling.js";
import { ask, askUntilAnswered, redraw } from "./asking.js";
import { arrange, takeIn } from "./ticks.js";

const form = document.getElementById("hand");
const ticked = () => new URLSearchParams(new FormData(form));
let previewed = ""; // the ticks that the payment on the screen is for
let asked = 0;
let unanswered = 0;
let isConfirming = false;

function show({ page, onward }) {
  if (onward) location.replace(onward); // So that Back doesn't return to a hand that is saved.
  if (!page) return;
  for (const id of ["workings", "payment"]) redraw(document.getElementById(id), page.getElementById(id));
  takeIn(document.getElementById("workings").dataset.inPlay);
  previewed = String(ticked());
  form.ariaBusy = false;
}

async function preview() {
  if (isConfirming) return;
  const number = ++asked;
  unanswered++;
  const answer = await ask(form.action, ticked());
  unanswered--;
  if (!answer || number !== asked) return;
  // With no news, whatever the last answer said stays to be read.
  const inPlay = answer.page?.getElementById("workings").dataset.inPlay;
  if (form.ariaBusy === "true" || inPlay !== form.elements.seen.value) show(answer);
}

form.addEventListener("change", () => {
  arrange();
  form.ariaBusy = true;
  preview();
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isConfirming) return;
  const body = ticked();
  body.set("confirm", String(body) === previewed ? document.getElementById("confirm").value : "as-ticked");
  asked++;
  const fields = document.getElementById("ticked");
  isConfirming = fields.inert = true;
  form.classList.add("sending");
  const answer = await askUntilAnswered(form.action, body);
  isConfirming = fields.inert = Boolean(answer.onward);
  form.classList.toggle("sending", isConfirming);
  show(answer);
});

window.addEventListener("pageshow", ({ persisted }) => persisted && preview());
poll(() => unanswered || preview(), 3000); // To hear of other phones, and make up for a lost answer.
arrange();
previewed = String(ticked());
