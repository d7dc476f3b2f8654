// Each tick is saved at once, and the list follows the other phones at the desk.
import { fetchText, poll } from "../base/polling.js";
import { folded } from "../members/picker/matching.js";

const POLL_MS = 4000;
const [form, find, said, trouble] = ["check-in", "find", "said", "trouble"].map((id) => document.getElementById(id));
const boxes = [...form.querySelectorAll("[name=here]")];
const close = document.getElementById("close");
let queue = Promise.resolve(); // Ticks go one at a time, so that they arrive in order.
let unsent = 0;
let ticks = 0;

function matching() {
  const text = folded(find.value);
  const numbered = (chip) => chip.dataset.number === String(Number(text));
  const named = (chip) => `${chip.dataset.search} ${folded(chip.textContent)}`.includes(text);
  return boxes.filter((box) => (/^\d+$/.test(text) ? numbered : named)(box.parentElement));
}

function render() {
  const shown = new Set(matching());
  const onlyMissing = document.getElementById("only-missing").checked && !find.value;
  for (const box of boxes) box.parentElement.hidden = !shown.has(box) || (onlyMissing && box.checked);
  const missing = boxes.filter((box) => !box.checked).length;
  document.getElementById("count").value = `${boxes.length - missing} / ${boxes.length}`;
  if (!close) return;
  close.disabled = unsent > 0 || missing === boxes.length;
  if (missing) close.dataset.confirm = close.dataset.question.replace("{}", missing);
  else delete close.dataset.confirm;
}

async function send(box, isHere) {
  const body = new URLSearchParams({ csrfmiddlewaretoken: form.csrfmiddlewaretoken.value, member: box.value });
  if (isHere) body.set("here", "on");
  const answer = await fetchText(form.dataset.arrivals, { method: "POST", body, headers: { "HX-Request": "true" } });
  unsent -= 1;
  trouble.hidden = Boolean(answer?.ok);
  if (answer?.ok) {
    said.textContent = isHere ? said.dataset.done.replace("{}", () => box.parentElement.textContent.trim()) : "";
  } else {
    box.checked = !isHere;
    trouble.textContent = answer && answer.status < 500 ? answer.text : trouble.dataset.offline;
  }
  render();
}

function save(box) {
  const isHere = box.checked;
  [unsent, ticks] = [unsent + 1, ticks + 1];
  queue = queue.then(() => send(box, isHere));
  if (find.value) {
    find.value = "";
    find.focus();
  }
}

async function follow() {
  const before = unsent ? null : ticks;
  const answer = await fetchText(form.dataset.arrivals, { headers: { "HX-Request": "true" } });
  if (!answer?.ok || before !== ticks) return;
  const here = JSON.parse(answer.text);
  const isSameList = Object.keys(here).length === boxes.length && boxes.every((box) => box.value in here);
  if (!isSameList && !find.value && !document.querySelector("dialog[open]")) location.reload();
  for (const box of boxes) box.checked = here[box.value];
  render();
}

form.addEventListener("change", ({ target }) => {
  if (target.name === "here") save(target);
  render();
});
find.addEventListener("input", render);
find.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || event.keyCode === 229 || !find.value) return;
  const [box, another] = matching();
  if (box && !another) {
    box.checked = true;
    save(box);
  } else {
    said.textContent = said.dataset.unclear;
    find.select();
  }
  render();
});
render();
poll(follow, POLL_MS);
