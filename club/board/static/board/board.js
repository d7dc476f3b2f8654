// The board keeps asking for news whatever happens, and never leaves its page: a TV that
// reloaded while the PC was off would be left on the browser's error page.
import { fetchText, poll } from "../base/polling.js";
import { layOut } from "./paging.js";

const POLL_MS = 2000;
const PATIENCE_MS = 8000;
const PAGE_MS = 10000;
const CONTROLS_MS = 5000;
const board = document.getElementById("board");
const notice = document.getElementById("out-of-touch");
let heardAt = new Date();

export const showPages = (step) => board.querySelectorAll(".panel").forEach((panel) => layOut(panel, step));

async function ask() {
  const query = new URLSearchParams(location.search);
  query.set("stamp", board.querySelector("[data-stamp]")?.dataset.stamp ?? "");
  const askedAt = Date.now();
  const answer = await fetchText(`${board.dataset.source}?${query}`);
  if (!answer) return;
  if (answer.status === 200) {
    if (!answer.text.includes("data-stamp")) return; // Something else answered, such as the router.
    board.innerHTML = answer.text;
    showPages(0);
  } else if (answer.status === 403 || answer.status === 404) {
    // Only once, or a remote control would keep losing the button.
    if (board.querySelector("[data-stamp]")) board.innerHTML = document.getElementById("shut").innerHTML;
  } else if (answer.status !== 204) return;
  heardAt = new Date();
  dispatchEvent(new CustomEvent("board:answer", { detail: { answer, askedAt } }));
}

async function follow() {
  await ask();
  const time = `${heardAt.getHours()}:${String(heardAt.getMinutes()).padStart(2, "0")}`;
  notice.hidden = Date.now() - heardAt < PATIENCE_MS;
  notice.textContent = notice.hidden ? "" : notice.dataset.wording.replace("{time}", time);
}

let idle = null;
function showControls() {
  document.body.classList.add("in-use");
  clearTimeout(idle);
  idle = setTimeout(() => document.body.classList.remove("in-use"), CONTROLS_MS);
}

document.addEventListener("pointermove", showControls);
document.addEventListener("click", ({ target }) => {
  showControls();
  if (target.closest(".panel")) layOut(target.closest(".panel"), 1);
  if (!target.closest("[data-full-screen]")) return;
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.();
});
addEventListener("resize", () => showPages(0));
setInterval(() => showPages(1), PAGE_MS);
poll(follow, POLL_MS);
showPages(0);
showControls();
