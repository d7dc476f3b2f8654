// Each answer replaces a whole form. What was unfolded stays so, and a late answer is dropped.
let unfolded = [];
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const asker = detail.requestConfig.elt;
  const isOvertaken = asker.id === "watch" && document.querySelector(".htmx-request:not(#watch)");
  if (!asker.isConnected || isOvertaken) detail.shouldSwap = false;
  unfolded = [...document.querySelectorAll("main details[open]")].map((details) => details.id);
});
document.addEventListener("htmx:afterSwap", () => {
  for (const id of unfolded) document.getElementById(id)?.setAttribute("open", "");
});
