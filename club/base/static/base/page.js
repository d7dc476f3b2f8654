// Behaviour that any page can ask for with a data attribute. The policy forbids inline scripts.
document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
});
document.addEventListener("change", (event) => {
  if (event.target.matches("[data-submit-on-change]")) event.target.form.requestSubmit();
});
document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// htmx leaves the page alone when a request fails, so the cause has to be shown here.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  const trouble = document.getElementById("trouble");
  if (detail.successful) trouble.hidden = true;
});
for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(failure, ({ detail: { xhr } }) => {
    const trouble = document.getElementById("trouble");
    const isSentence = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    trouble.textContent = isSentence ? xhr.responseText : trouble.dataset.offline;
    trouble.hidden = false;
  });
}
