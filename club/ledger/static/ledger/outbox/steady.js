// Drawing what the server sent without moving anything from under a finger.
const LONGEST_PRESS_MS = 1500;
const waiting = new Map();
let release = null; // the timer that ends the present press
let anchor = null; // what was last touched or typed into

function drawNow(draw) {
  const held = anchor?.isConnected ? anchor : document.getElementById("typed");
  const top = held?.getBoundingClientRect().top;
  draw();
  if (held?.offsetParent) scrollBy(0, held.getBoundingClientRect().top - top);
}

// A later drawing of the same `part` replaces one that still waits.
export function steadily(part, draw) {
  if (release) waiting.set(part, draw);
  else drawNow(draw);
}

function endPressIn(delay) {
  clearTimeout(release);
  release = setTimeout(() => {
    release = null;
    const draws = [...waiting.values()];
    waiting.clear();
    draws.forEach(drawNow);
  }, delay);
}

for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (!target.closest(".save-bar")) anchor = target.closest("#typed :is(input, select, button)");
  });
}
document.addEventListener("pointerdown", () => endPressIn(LONGEST_PRESS_MS));
// A touch screen sends its click a moment after the finger has gone.
document.addEventListener("pointerup", () => endPressIn(100));
document.addEventListener("pointercancel", () => endPressIn(0));
document.addEventListener("click", () => endPressIn(0));

// A card or the picker goes when its button is tapped, and the second half of a double tap would land on what comes next.
let lastTapped = null;
addEventListener("click", (event) => {
  const tapped = event.target.closest("#picker button, #outbox button");
  const isNextPlayer = tapped !== lastTapped && tapped?.closest("#picker");
  if (event.detail > 1 && lastTapped && !isNextPlayer) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    lastTapped = tapped;
  }
}, { capture: true });
