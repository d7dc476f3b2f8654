// Reading a part of a page for painting.js: its first heading, its hints, and its tables as shown.
const LEFT_OUT = ".unseen, .no-print, .own, .details, .club, [data-not-in-picture]";

// A part that was fetched has no styles, and all of it counts as shown.
const styleOf = (element) => (element.ownerDocument === document ? getComputedStyle(element) : {});
const isShown = (element) => styleOf(element).display !== "none" && !element.closest(LEFT_OUT);

export function readSheet(part) {
  const all = (selector) => [...part.querySelectorAll(selector)].filter(isShown);
  const hints = all(".hint").filter((hint) => !hint.closest("table"));
  return {
    title: plain(part.querySelector("h1, h2")),
    notes: hints.flatMap((hint) => (hint.children.length ? [...hint.children] : [hint])).map(plain).join(" · "),
    tables: all("table").map(readTable),
  };
}

function readTable(table) {
  const rows = [...table.rows].filter(isShown);
  let above = table.closest(".scrolls")?.previousElementSibling;
  while (above && !isShown(above)) above = above.previousElementSibling;
  const isHead = (row) => row.parentElement === table.tHead;
  return {
    caption: plain(table.caption ?? (above?.matches("h2") ? above : null)),
    head: rows.filter(isHead).map(readRow),
    rows: rows.filter((row) => !isHead(row)).map(readRow),
  };
}

function readRow(row) {
  const shown = [...row.cells].filter(isShown);
  const cells = shown.map((cell) => ({
    lines: linesOf(cell),
    isName: cell.tagName === "TH",
    isStrong: cell.matches(".ranks") || styleOf(cell).fontWeight >= 700,
    isCentred: cell.matches(".centred"),
  }));
  const isDivider = shown.length === 1 && shown[0].colSpan > 1;
  return { cells, isDivider, lines: Math.max(1, ...cells.map((cell) => cell.lines.length)) };
}

// Each line is a list of runs: some text and its tone.
function linesOf(element, lines = [[]]) {
  const tone = ["minus", "soft", "medal"].find((name) => element.closest(`.${name}`)) ?? (element.closest("small") && "small");
  if (styleOf(element).display === "block" && lines.at(-1).some((run) => run.text.trim())) lines.push([]);
  for (const node of element.childNodes) {
    if (node.nodeName === "BR") lines.push([]);
    else if (node.nodeType === Node.TEXT_NODE) lines.at(-1).push({ text: node.data.replace(/[ \t\n]+/g, " "), tone });
    else if (node.nodeType === Node.ELEMENT_NODE && isShown(node)) linesOf(node, lines);
  }
  return lines;
}

const plain = (element) => (element ? linesOf(element).flat().map((run) => run.text).join("").trim() : "");
