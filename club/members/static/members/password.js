// A module, so that it runs once however many password fields ask for it.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-reveal]")) return;
  const field = target.previousElementSibling;
  const reveal = field.type === "password";
  field.type = reveal ? "text" : "password";
  target.setAttribute("aria-pressed", reveal);
});
