// What is typed is kept on the device until the server has it. The form's key makes resending safe.
import { slip, send } from "./form.js";

const RETRY_MS = 3000;
const NOT_KEPT = ["csrfmiddlewaretoken", "last_saved"];
let retry = null;
let isFirstDrawing = true;

const draftKey = () => document.body.dataset.drafts + slip().dataset.page;
const isBegun = () => slip().querySelector("[data-cell]:not(:placeholder-shown)");

// `action` is what to do with the draft after a reload: show it again, or save it.
function keep(action) {
  if ("restoring" in slip().dataset) return;
  const fields = [...new FormData(slip())].filter(([name]) => !NOT_KEPT.includes(name));
  // A correction that was only begun would be out of date by the next visit.
  const isWorthKeeping = isBegun() && (action === "save" || !slip().elements.seen);
  const draft = { action, fields, page: slip().dataset.page };
  if (isWorthKeeping) localStorage.setItem(draftKey(), JSON.stringify(draft));
  else localStorage.removeItem(draftKey());
}

function restore({ action, fields }) {
  const form = slip();
  for (const field of form.querySelectorAll("input, select")) {
    field.disabled = field.name !== "csrfmiddlewaretoken";
  }
  for (const [name, value] of fields) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  form.dataset.restoring = "";
  send(action);
}

function hold(isHeld) {
  clearTimeout(retry);
  // Locked, so that the next game can't be typed over one that hasn't arrived.
  document.getElementById("typed").inert = isHeld;
  document.getElementById("unsent").hidden = !isHeld;
}

document.addEventListener("input", () => keep("redraw"));

document.addEventListener("htmx:beforeRequest", ({ detail }) => {
  if (detail.elt.id === "slip" && detail.requestConfig.formData.get("do") === "save") keep("save");
});

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const action = detail.requestConfig.formData.get("do");
  const isLost = !detail.successful && (detail.xhr.status === 0 || detail.xhr.status >= 500);
  // A saved correction leaves the page, and so is never drawn again.
  if (action === "save" && detail.xhr.getResponseHeader("HX-Redirect")) localStorage.removeItem(draftKey());
  if (!isLost || detail.requestConfig.elt.id !== "slip") return;
  if (action !== "save" && !("restoring" in slip().dataset)) return;
  const isNews = document.getElementById("unsent").hidden;
  hold(true);
  if (isNews) document.getElementById("unsent").scrollIntoView({ block: "center" });
  retry = setTimeout(() => send(action), RETRY_MS);
});

document.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-edit-again]") || "restoring" in slip().dataset) return;
  hold(false);
  keep("redraw");
});

document.addEventListener("slip:drawn", () => {
  clearTimeout(retry);
  const draft = isFirstDrawing && localStorage.getItem(draftKey());
  isFirstDrawing = false;
  if (draft) restore(JSON.parse(draft));
  else keep("redraw");
});
