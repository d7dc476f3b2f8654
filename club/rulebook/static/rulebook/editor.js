// The unit beside each amount follows the one that is chosen.
const UNITS = { pt: "pt", marks: "○×" };
document.addEventListener("change", ({ target }) => {
  if (target.name !== "unit") return;
  for (const unit of document.querySelectorAll("[data-follows-unit]")) {
    unit.textContent = UNITS[target.value];
  }
});

// A version can't be taken back, so Enter moves to the next box instead of saving one.
document.querySelector(".rule-fields").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("input")) return;
  event.preventDefault();
  const stops = [...event.target.form.querySelectorAll("input, summary, button")].filter(
    (stop) => stop.offsetParent && !stop.matches("details:not([open]) input, [type=radio]:not(:checked)"),
  );
  stops[stops.indexOf(event.target) + 1].focus();
});

document.querySelector("[aria-invalid=true]")?.focus();
