// The second name that is tapped changes seats with the first.
const form = document.getElementById("swap");
form.addEventListener("change", () => {
  if (form.querySelectorAll(":checked").length === 2) form.requestSubmit();
});
addEventListener("pageshow", () => form.reset());
