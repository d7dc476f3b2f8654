// Sends the held games in order, from whichever page is open. Their keys make any resending safe.
import { request } from "./request.js";
import { find, games, put } from "./store.js";

const RETRY_MS = 3000;
const STATUS_MS = 15_000;
let isSending = false;

// False where the server can't take any game just now.
async function send(game, action) {
  const { status, answer, message } = await request(game.page, { do: action, slip: JSON.stringify(game.slip) });
  const current = find(game.id);
  // Another tab may have had the answer first, or Undo may have been tapped since.
  if (current?.state === game.state && current.action === game.action) {
    if (answer) {
      if (answer.state !== game.state || !current.results) put({ ...current, ...answer, trouble: null });
    } else if (game.state === "unsent" && (status === 400 || status === 413)) {
      put({ ...current, state: "refused", message });
    } else if (game.state === "unsent" && current.trouble?.status !== status) {
      put({ ...current, trouble: { status, message } });
    }
  }
  return status !== 0 && status < 502;
}

export async function sendAll() {
  if (isSending) return;
  isSending = true;
  const tried = new Set();
  const untried = () => games().find((game) => game.state === "unsent" && !tried.has(game.id + game.action));
  try {
    for (let game = untried(); game; game = untried()) {
      tried.add(game.id + game.action);
      if (!(await send(game, game.action))) break;
    }
  } finally {
    isSending = false;
  }
}

// Players see what staff decided.
async function askAfterWaiting() {
  const sentIn = games().filter((game) => ["waiting", "declined"].includes(game.state));
  for (const game of sentIn) {
    if (!document.hidden && game.page === location.pathname) await send(game, "status");
  }
}

setInterval(sendAll, RETRY_MS);
setInterval(askAfterWaiting, STATUS_MS);
addEventListener("online", sendAll);
document.addEventListener("visibilitychange", sendAll);
sendAll().then(askAfterWaiting);
