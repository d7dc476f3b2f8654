// Sends a tap to the server, and says what came of it.
import { pause } from "../base/polling.js";
import { request } from "../ledger/outbox/request.js";
import { newId } from "../ledger/outbox/store.js";
import { refresh } from "./live.js";
import { floor } from "./screens.js";

const TRIES = 2;
const NOTICE_MS = 15_000;
const notice = document.getElementById("floor-notice");
const undo = document.getElementById("floor-undo");
let timer = null;

// `note` is what the server needs to take the tap back.
export function say(text, { tone = "", note = "", stays = false } = {}) {
  clearTimeout(timer);
  notice.hidden = !text;
  notice.className = `notice with-button ${tone}`;
  notice.firstElementChild.textContent = text;
  undo.hidden = !note;
  undo.value = note;
  if (!stays) timer = setTimeout(() => (notice.hidden = true), NOTICE_MS);
}

// Gives whether it was done, once the floor has been fetched anew. The server counts each `attempt` once.
export async function send(fields, address = floor.dataset.tap) {
  const attempt = { ...fields, attempt: newId() };
  say("");
  let reply = await request(address, attempt);
  for (let tries = 1; !reply.status && tries < TRIES; tries += 1) {
    await pause(500);
    reply = await request(address, attempt);
  }
  const { answer, message } = reply;
  if (answer) say(answer.message ?? "", { note: answer.undo });
  else say(message || floor.dataset.unanswered, { tone: "error", stays: true });
  await refresh();
  return Boolean(answer);
}

undo.addEventListener("click", () => send({ do: "undo", note: undo.value }));
document.getElementById("floor-dismiss").addEventListener("click", () => say(""));
