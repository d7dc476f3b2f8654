// The screen's buttons. Taps are sent in order, each until it is answered, and none waits for the last.
import { poll } from "../base/polling.js";
import { ask, askUntilAnswered, redraw } from "./asking.js";

const screen = document.getElementById("screen");
const waiting = [];
let sending = null; // resolves once nothing is waiting
let taps = 0;

function show({ page, onward }) {
  if (onward) location.assign(onward);
  if (!page) return;
  redraw(screen, page.getElementById("screen"));
  screen.dispatchEvent(new Event("drawn"));
}

async function sendAll() {
  let answer;
  while (waiting.length && !answer?.onward) {
    answer = await askUntilAnswered(screen.action, waiting[0]);
    waiting.shift();
  }
  for (const button of screen.querySelectorAll("[aria-busy]")) button.ariaBusy = null;
  sending = null;
  show(answer);
}

function send(action, fields) {
  const all = new FormData(screen);
  const body = new URLSearchParams([...all].filter(([name]) => !fields || ["csrfmiddlewaretoken", "turn", ...fields].includes(name)));
  body.set("do", action);
  if (String(waiting.at(-1)) === String(body)) return;
  // Of several keys typed into one box while an answer is awaited, only the last need go.
  const isOvertaken = action === "preview" && waiting.length > 1 && String([...waiting.at(-1).keys()]) === String([...body.keys()]);
  waiting.splice(waiting.length - isOvertaken, 1, body);
  taps++;
  sending ??= sendAll();
}

screen.addEventListener("input", ({ target }) => {
  if (target.dataset.sends) send(target.dataset.sends, [target.name]);
  else if (target.closest(".dice") && screen.querySelectorAll(".dice :checked").length === 2) send("dice", ["die1", "die2"]);
});

document.addEventListener("submit", (event) => {
  if (event.target !== screen || event.defaultPrevented) return;
  event.preventDefault();
  event.submitter.ariaBusy = true;
  send(event.submitter.value);
});

// Leaving waits for what was tapped before. Half a throw can't be stored, so it goes along.
screen.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  const dice = [...screen.querySelectorAll(".dice :checked")];
  if (!link || !(sending || dice.length === 1)) return;
  event.preventDefault();
  const isCorrection = link.closest(".hands");
  const tapped = link.href;
  await sending;
  const address = new URL(link.isConnected && !isCorrection ? link.href : tapped);
  if (dice.length === 1 && link.closest(".felt")) address.searchParams.set(dice[0].name, dice[0].value);
  location.assign(address);
});

async function watch() {
  const before = taps;
  const answer = screen.dataset.watch && !sending && (await ask(screen.dataset.watch));
  if (answer && before === taps) show(answer);
}

window.addEventListener("pageshow", ({ persisted }) => persisted && watch());
poll(watch, 2000);
