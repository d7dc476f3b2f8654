// The unit beside each amount follows the one that is chosen.
const UNITS = { pt: "pt", marks: "○×" };
document.addEventListener("change", ({ target }) => {
  if (target.name !== "unit") return;
  for (const unit of document.querySelectorAll("[data-follows-unit]")) {
    unit.textContent = UNITS[target.value];
  }
});

// Changing a value brings up the example in which it makes a difference.
const SHOWN_BY = {
  events: /^(floor|bust|tobi|deposits|yakitori|yakuman_.*|chip_value|chombo)$/,
  tie: /^ties$/,
  lone: /^(uma_by_floaters_1_.|float_line)$/,
  ordinary: /^(uma_.|rounding)$/,
};
document.addEventListener("input", ({ target }) => {
  const example = Object.keys(SHOWN_BY).find((key) => SHOWN_BY[key].test(target.name));
  if (example) target.form.elements.example.value = example;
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
