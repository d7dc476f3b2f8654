document.addEventListener("change", ({ target }) => {
  // The server would drop an oversized upload with no explanation.
  if (!target.matches("[data-limit]")) return;
  const isTooLarge = target.files[0]?.size > Number(target.dataset.limit);
  target.setCustomValidity(isTooLarge ? target.dataset.tooLarge : "");
  target.reportValidity();
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-folder]")) target.form.elements.folder.value = target.dataset.folder;
});

// A large club takes a while. The button keeps its width, or its neighbour would slide under the finger.
window.addEventListener("submit", ({ submitter, defaultPrevented }) => {
  if (defaultPrevented || !submitter?.dataset.busy) return;
  const label = submitter.textContent;
  submitter.style.minWidth = `${submitter.offsetWidth}px`;
  Object.assign(submitter, { textContent: submitter.dataset.busy, disabled: true });
  const reset = () => Object.assign(submitter, { textContent: label, disabled: false });
  window.addEventListener("pageshow", reset, { once: true });
});
