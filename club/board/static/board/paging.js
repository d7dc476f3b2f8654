// Showing a panel's lists a screenful at a time. Each section is a heading and a list.
const turns = new Map(); // by panel, so that fresh contents carry on from the same page

export function layOut(panel, step = 0) {
  const { newest } = panel.dataset;
  const before = turns.get(panel.id);
  const pages = pagesOf(panel);
  const page = before && before.newest === newest ? (before.page + step) % pages.length : 0;
  turns.set(panel.id, { page, newest });

  const { section, items } = pages[page];
  for (const each of panel.children) each.hidden = each !== section;
  for (const item of section.querySelectorAll("li")) item.hidden = !items.includes(item);
  panel.dataset.paged = "";
  const counter = section.querySelector(".page");
  if (counter) counter.textContent = pages.length > 1 ? `${page + 1} / ${pages.length}` : "";
}

function pagesOf(panel) {
  delete panel.dataset.paged;
  for (const hidden of panel.querySelectorAll("[hidden]")) hidden.hidden = false;
  const box = (element) => element.getBoundingClientRect();
  return [...panel.children].flatMap((section) => {
    const items = [...section.querySelectorAll("li")];
    if (!items.length) return [{ section, items }];
    const room = box(panel).height - (box(items[0]).top - box(section).top);
    const pages = [];
    let top = -Infinity;
    for (const item of items) {
      if (box(item).top > top && box(item).bottom - top > room) {
        pages.push({ section, items: [] });
        top = box(item).top;
      }
      pages[pages.length - 1].items.push(item);
    }
    return pages;
  });
}
