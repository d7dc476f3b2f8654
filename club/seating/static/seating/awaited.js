// The drawn tables above the entry form. One tap seats a table there.
import { slip, send } from "../ledger/form.js";

const REFRESH_MS = 15000;
const box = document.getElementById("awaited");
const refusal = document.getElementById("awaited-refused");
let shown = null;

// Figures on the form are somebody's game, perhaps one that is still waiting to be sent.
const isTaken = () => "restoring" in slip().dataset || slip().querySelector("[data-cell]:not(:placeholder-shown)");

box.addEventListener("click", ({ target }) => {
  const lineup = target.closest("[data-lineup]")?.dataset.lineup;
  if (!lineup) return;
  refusal.hidden = !isTaken();
  if (refusal.hidden) send(`lineup:${lineup}`);
});

// Not through htmx, where a failure would look like trouble with the game being entered.
async function refresh() {
  if (document.hidden) return;
  const day = document.getElementById("day").value;
  const html = await fetch(`${box.dataset.source}?day=${day}`, { redirect: "error" })
    .then((answer) => (answer.ok ? answer.text() : shown))
    .catch(() => shown);
  if (html !== shown) box.innerHTML = shown = html;
}

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id !== "slip") return;
  refusal.hidden = true;
  refresh();
});
document.addEventListener("change", ({ target }) => target.id === "day" && refresh());
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, REFRESH_MS);

// Reloading must not seat a table again whose game has been saved since.
if (location.search.includes("lineup=")) history.replaceState(null, "", location.pathname);
