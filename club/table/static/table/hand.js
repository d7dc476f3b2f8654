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
// After a swap `detail.elt` is the form's parent, and only the request knows who asked.
let isPreviewLost = false;
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.elt.id === "preview") isPreviewLost = !detail.successful;
  else if (isPreviewLost && detail.successful) document.getElementById("hand").dispatchEvent(new Event("change"));
});

// Once this phone has confirmed, the change that the watch would report is its own.
let isConfirming = false;
document.addEventListener("htmx:beforeRequest", ({ detail }) => (isConfirming ||= detail.elt.id === "hand"));
document.addEventListener("htmx:beforeOnLoad", (event) => {
  if (isConfirming && event.detail.elt.id !== "hand") event.preventDefault();
});
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.elt.id === "hand" && !detail.xhr.getResponseHeader("HX-Redirect")) isConfirming = false;
});
window.addEventListener("pageshow", () => (isConfirming = false));
