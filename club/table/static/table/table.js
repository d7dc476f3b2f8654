// The screen on the table. Every point comes from the server: this only turns it and runs the clock.
import "./screen.js";

const stored = (name) => localStorage.getItem(`jancho-table:${name}`);
const store = (name, value) => localStorage.setItem(`jancho-table:${name}`, value);
let endsAt = null;

function turn() {
  const felt = document.querySelector(".felt");
  if (!felt) return;
  const players = [...felt.querySelectorAll(".player")];
  const sides = players.length === 3 ? ["near", "right", "left"] : ["near", "right", "far", "left"];
  const nearest = Number(stored("turns")) % players.length;
  players.forEach((player, seat) => (player.dataset.side = sides.at(seat - nearest)));
  felt.classList.toggle("facing", stored("facing") === "true");
  document.querySelector("[data-face]").ariaPressed = stored("facing") === "true";
}

function tick() {
  const clock = document.getElementById("clock");
  if (!clock) return;
  const left = Math.max(0, Math.ceil((endsAt - Date.now()) / 1000));
  clock.textContent = left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : clock.dataset.over;
  clock.classList.toggle("over", !left);
}

function drawn() {
  // Counted from the server's figure, since a phone's own clock may be wrong.
  endsAt = Date.now() + 1000 * document.getElementById("clock")?.dataset.left;
  turn();
  tick();
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-turn]")) store("turns", Number(stored("turns")) + 1);
  else if (target.closest("[data-face]")) store("facing", stored("facing") !== "true");
  else return;
  turn();
});

// When the game ends or is confirmed, what matters is at the top.
const phase = () => document.getElementById("screen").dataset.phase;
let shownPhase = phase();
document.getElementById("screen").addEventListener("drawn", () => {
  drawn();
  if (phase() !== shownPhase) window.scrollTo(0, 0);
  shownPhase = phase();
  document.getElementById("problem")?.scrollIntoView({ block: "nearest" });
});

// Browsers grant this only over HTTPS, and take it back whenever the page is hidden.
const stayAwake = () => document.hidden || navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
history.replaceState(null, "", location.pathname); // A reload shouldn't repeat a warning.
drawn();
setInterval(tick, 250);
