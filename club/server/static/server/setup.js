// Suggests the browser's own time zone, until the form has been sent once.
const zone = document.querySelector("form[data-untouched] [name=time_zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone && [...zone.options].some((option) => option.value === here)) zone.value = here;

// Rules that were not chosen are hidden, along with their faults.
[...document.querySelectorAll("[aria-invalid=true]")].find((field) => field.offsetParent)?.focus();
