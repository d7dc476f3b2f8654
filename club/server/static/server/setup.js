// Suggests the browser's own time zone, until the form has been sent once.
const zone = document.querySelector("form[data-untouched] [name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone && [...zone.options].some((option) => option.value === here)) zone.value = here;

const largePrint = document.querySelector("[name=large_print]");
const showPrint = () => document.documentElement.classList.toggle("print-large", largePrint.checked);
const chosenByHand = new Set();
if (largePrint.checked) showPrint();

// A kind of place suggests a rule and a print size, unless the owner has chosen one.
document.querySelector(".setup").addEventListener("change", ({ target }) => {
  chosenByHand.add(target.name);
  target.toggleAttribute("data-edited", true);
  if (target.name === "place") {
    const preset = document.querySelector(`[name=rule4-preset][value=${target.dataset.preset}]`);
    if (!chosenByHand.has(preset.name)) preset.checked = true;
    if (!chosenByHand.has(largePrint.name)) largePrint.checked = "largePrint" in target.dataset;
  }
  if (target.name === "place" || target === largePrint) showPrint();
  if (target.name === "three_player" && target.checked) {
    document.querySelector(".kind-3").scrollIntoView({ block: "nearest", behavior: "smooth" });
  }
});

// Rules that were not chosen are hidden, along with their faults.
[...document.querySelectorAll("[aria-invalid=true]")].find((field) => field.offsetParent)?.focus();
