// The second tap of a double tap would land on whatever the first one brought under the finger.
const SOON = 500;
const NEAR = 30;
const STORE = "jancho-table:tap";
let isNewPage = true;

document.addEventListener(
  "click",
  (event) => {
    const control = event.target.closest("a, button, label, summary");
    if (!control || !event.detail) return; // A key, or a label passing the tap on.
    const tap = { x: event.clientX, y: event.clientY, at: Date.now() };
    const last = JSON.parse(sessionStorage.getItem(STORE));
    const isSecond = last && Math.abs(tap.at - last.at) < SOON && Math.hypot(tap.x - last.x, tap.y - last.y) < NEAR;
    if (isSecond && (isNewPage || control.matches("#screen :is([name=do], a)"))) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    isNewPage = false;
    sessionStorage.setItem(STORE, JSON.stringify(tap));
  },
  { capture: true },
);
