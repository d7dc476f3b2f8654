// Every countdown on the page. It runs by the server's clock, whatever this device's own says.
const TICK_MS = 100;
const MINUTE_MS = 60_000;
const NEARLY_MS = 5 * MINUTE_MS;

// The server's clock is ahead of this device's by at least `least` and at most `most`. The page's own time
// will do until the first answer.
let least = Number(document.querySelector("[data-now]").dataset.now) - Date.now();
let most = null;

// The server read its clock between the asking and now. Each answer narrows the range, unless a clock was set.
export function setClockBy({ headers }, askedAt) {
  const told = Number(headers.get("Jancho-Now"));
  if (!told) return;
  const [low, high] = [told - Date.now(), told - askedAt];
  const fits = most !== null && low <= most && high >= least;
  [least, most] = fits ? [Math.max(least, low), Math.min(most, high)] : [low, high];
  tick();
}

export function tick() {
  const now = Date.now() + (least + (most ?? least)) / 2;
  for (const clock of document.querySelectorAll("[data-ends]")) {
    const { ends, stopped, extra } = clock.dataset;
    const left = Number(ends) + extra * MINUTE_MS - (Number(stopped) || now);
    const seconds = Math.max(0, Math.ceil(left / 1000));
    const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("nearly", left <= NEARLY_MS);
    if (clock.classList.contains("over") !== !seconds) {
      clock.classList.toggle("over");
      dispatchEvent(new Event("countdown:change"));
    }
  }
}

setInterval(tick, TICK_MS);
tick();
