// A preview redraws the form, and would wipe a tick that was made while it was on its way.
import "./redraw.js";

let isPreviewStale = false;
document.addEventListener("change", () => (isPreviewStale = true), { capture: true });
document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.elt.id === "preview") isPreviewStale = false;
});
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (isPreviewStale) detail.shouldSwap = false;
});

// A preview that was lost with the Wi-Fi is asked for again once the server answers.
let isPreviewLost = false;
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.elt.id === "preview") isPreviewLost = !detail.successful;
  else if (isPreviewLost && detail.successful) document.getElementById("hand").dispatchEvent(new Event("change"));
});
