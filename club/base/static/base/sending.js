// The server does a form only once. This keeps a double tap from even asking twice, and its second
// half from landing on whatever the next page has in that place.
const DOUBLE_TAP = { ms: 500, px: 30 };
const PATIENCE_MS = 10000;
let lastTap = null;
let sending = null;

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  // Not `form.method`, which a field of that name would hide.
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  const button = [submitter?.name, submitter?.value, submitter?.formAction];
  const values = JSON.stringify([...new FormData(form), button]);
  if (sending?.form === form && sending.values === values && Date.now() - sending.at < PATIENCE_MS) {
    event.preventDefault();
    return;
  }
  sending = { form, values, at: Date.now() };
  if (lastTap) sessionStorage.setItem("sendingTap", JSON.stringify(lastTap));
});
addEventListener("pageshow", () => (sending = null));
addEventListener("input", () => {
  sending = null;
  sessionStorage.removeItem("sendingTap");
});

function dropSecondTap(event) {
  if (!event.detail) return; // It came from a key or a script.
  lastTap = { x: event.clientX, y: event.clientY, at: Date.now() };
  const first = JSON.parse(sessionStorage.getItem("sendingTap"));
  if (!first || Math.abs(lastTap.at - first.at) > DOUBLE_TAP.ms) return;
  if (Math.hypot(lastTap.x - first.x, lastTap.y - first.y) > DOUBLE_TAP.px) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}
addEventListener("click", dropSecondTap, { capture: true });

// The server knows a repeat by the page's token. Back may fetch the page anew, with another token,
// and fill in the same values, so the first token stays with this place in the history.
const tokens = document.querySelectorAll("[name=csrfmiddlewaretoken]");
const cameBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
if (cameBack && history.state?.firstToken) {
  const first = { name: "first_token", value: history.state.firstToken };
  for (const token of tokens) token.after(Object.assign(token.cloneNode(), first));
} else if (tokens.length) {
  history.replaceState({ ...history.state, firstToken: tokens[0].value }, "");
}
