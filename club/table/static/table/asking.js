// Asking the server, and showing its answer without disturbing the person who is tapping.
import { fetchText, pause } from "../base/polling.js";

const trouble = document.getElementById("trouble");

// Resolves to { page }, { onward } or, if nothing changed, {}. Null means that no answer came.
export async function ask(address, body) {
  const response = await fetchText(address, { method: body ? "POST" : "GET", body, headers: { "HX-Request": "true" } });
  const [isAnswered, text] = [Boolean(response), response?.text];
  trouble.hidden = isAnswered && response.ok;
  if (!trouble.hidden) {
    const isSentence = isAnswered && response.headers.get("Content-Type")?.startsWith("text/plain");
    trouble.textContent = isSentence ? text : trouble.dataset.offline;
    trouble.classList.toggle("offline", !isAnswered || response.status >= 500);
    return isAnswered && response.status < 500 ? {} : null;
  }
  const onward = response.headers.get("HX-Redirect");
  return onward ? { onward } : text ? { page: new DOMParser().parseFromString(text, "text/html") } : {};
}

// Whatever is sent names the turn that it was meant for, so the server never does it twice.
export async function askUntilAnswered(address, body) {
  for (;;) {
    const answer = await ask(address, body);
    if (answer) return answer;
    await pause(2000);
  }
}

// A button without an id is the same one only if it does the same thing.
const keyOf = (node) => node.id || [node.nodeName, node.className, node.getAttribute("name"), node.matches("button") && node.value].join();

// Makes `shown` like `fresh`, but keeps its nodes: so a tap under way, the focus, what is typed
// and what is unfolded all stay. A field follows only where the server's own value has changed.
export function redraw(shown, fresh) {
  if (shown.isEqualNode(fresh)) return;
  if (shown.matches("input")) {
    if (shown.defaultChecked !== fresh.defaultChecked) shown.checked = fresh.defaultChecked;
    if (shown.defaultValue !== fresh.defaultValue && shown !== document.activeElement) shown.value = fresh.value;
  }
  for (const name of new Set([...shown.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (fresh.hasAttribute(name)) shown.setAttribute(name, fresh.getAttribute(name));
    else if (name !== "open") shown.removeAttribute(name);
  }
  const spare = [...shown.children];
  const children = [...fresh.childNodes].map((wanted) => {
    const at = wanted.nodeType === Node.ELEMENT_NODE ? spare.findIndex((node) => keyOf(node) === keyOf(wanted)) : -1;
    if (at < 0) return wanted;
    const [kept] = spare.splice(at, 1);
    redraw(kept, wanted);
    return kept;
  });
  for (const node of [...shown.childNodes]) if (!children.includes(node)) node.remove();
  children.forEach((node, at) => shown.childNodes[at] === node || shown.insertBefore(node, shown.childNodes[at] ?? null));
}
