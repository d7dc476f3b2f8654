// What the entry form's picker and rule list need of the page around them.
document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-redraw]")) document.getElementById("send").click();
});
document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "slip") document.dispatchEvent(new Event("slip:drawn"));
});
