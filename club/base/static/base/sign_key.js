// The ± key that stands before a box, since a phone's number pad has no minus.
const MINUS = /^\s*[-−－ー▲△×]/;

export const withOtherSign = (text) => (MINUS.test(text) ? text.replace(MINUS, "") : `-${text.replace(/^[+＋○]/, "")}`);

// Keeps the number pad up while the key is tapped.
document.addEventListener("mousedown", (event) => {
  if (event.target.closest("[data-sign]")) event.preventDefault();
});
