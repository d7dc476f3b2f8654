// The server takes only so much in one request. The last part goes with the form, which shows the answer.
async function sendInParts(form, size) {
  const { file: field, key, offset } = form.elements;
  const whole = field.files[0];
  const part = (start) => new File([whole.slice(start, start + size)], whole.name);
  key.value = [...crypto.getRandomValues(new Uint8Array(32))].map((byte) => (byte % 16).toString(16)).join("");
  let start = 0;
  for (; start + size < whole.size; start += size) {
    offset.value = start;
    const body = new FormData(form);
    body.set("file", part(start));
    body.set("more", "yes");
    const answer = await fetch(form.action, { method: "POST", body });
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    const refusal = page.querySelector("#upload .errorlist, #upload .error")?.textContent;
    if (refusal || !page.querySelector("#upload")) return refusal ?? form.dataset.interrupted;
  }
  const last = new DataTransfer();
  last.items.add(part(start));
  field.files = last.files;
  offset.value = start;
  form.submit();
}

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const field = form.querySelector("[data-part-size]");
  const size = Number(field?.dataset.partSize);
  if (!(field?.files[0]?.size > size)) return;
  event.preventDefault();
  const reset = showBusy(submitter);
  const failure = await sendInParts(form, size).catch(() => form.dataset.interrupted);
  if (!failure) return;
  reset();
  form.reset();
  Object.assign(document.getElementById("trouble"), { textContent: failure, hidden: false });
});

// Going back restores the form with only the last part in it.
window.addEventListener("pageshow", () => {
  const form = document.getElementById("upload");
  if (form?.elements.key.value) form.reset();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-part-size]")) target.form.elements.key.value = target.form.elements.offset.value = "";
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-folder]")) target.form.elements.folder.value = target.dataset.folder;
});

// A large club takes a while. The button keeps its width, or its neighbour would slide under the finger.
function showBusy(button) {
  const label = button.textContent;
  button.style.minWidth = `${button.offsetWidth}px`;
  Object.assign(button, { textContent: button.dataset.busy, disabled: true });
  const reset = () => Object.assign(button, { textContent: label, disabled: false });
  window.addEventListener("pageshow", reset, { once: true });
  return reset;
}

window.addEventListener("submit", ({ submitter, defaultPrevented }) => {
  if (!defaultPrevented && submitter?.dataset.busy) showBusy(submitter);
});
