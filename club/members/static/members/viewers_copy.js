// Where viewers see only nicknames, staff read real names on the screen, but what they print
// is this page as a viewer gets it. The copy is fetched ahead, because nothing
// can delay the browser's own Print. See viewers_copy.html.
const copy = document.getElementById("viewers-copy");
const ownTitle = document.title;
const withoutCopy = copy?.innerHTML;
let viewersTitle = copy?.dataset.title;

async function refresh() {
  const answer = await fetch(location.href, { headers: { "Jancho-As": "viewer" }, cache: "no-store" });
  if (!answer.ok) throw new Error(answer.statusText);
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  for (const each of page.querySelectorAll("main :is(.no-print, template, script)")) each.remove();
  for (const each of page.querySelectorAll("main [id]")) each.removeAttribute("id");
  copy.replaceChildren(...page.querySelector("main").childNodes);
  viewersTitle = page.title;
}

// An older copy would print figures that are no longer on the screen.
const refreshOrDrop = () => refresh().catch(() => void (copy.innerHTML = withoutCopy));

async function printWhenFetched(event) {
  if (!event.target.closest("[data-print]")) return;
  event.stopPropagation();
  await refreshOrDrop();
  print();
}

if (copy) {
  addEventListener("click", printWhenFetched, { capture: true });
  addEventListener("jancho:updated", refreshOrDrop);
  // The title heads each sheet and names a PDF.
  addEventListener("beforeprint", () => (document.title = viewersTitle));
  addEventListener("afterprint", () => (document.title = ownTitle));
  refreshOrDrop();
}
