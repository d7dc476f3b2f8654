// The page reads the file or the pasted cells, whichever was given last.
const { file, pasted } = document.getElementById("pasted").form.elements;

file.addEventListener("change", () => (pasted.value = ""));
pasted.addEventListener("input", () => (file.value = ""));

pasted.form.addEventListener("htmx:configRequest", ({ detail }) => {
  // As a file, because a form's text is limited to far less than a roster can hold.
  if (pasted.value) detail.formData.set("pasted", new File([pasted.value], "pasted.tsv"));
});
