import { folded } from "./folding.js";

// A table wider than the screen opens at the latest match day with games, on a column's edge.
const STAYING = 3;
function showLatest(table) {
  const [frame, headings] = [table.parentElement, [...table.rows[0].cells]];
  const rows = [...table.querySelectorAll("tbody tr")];
  const wasPlayed = (heading) => rows.some((row) => row.cells[heading.cellIndex]?.textContent);
  const latest = headings.filter((each) => "matchDay" in each.dataset && wasPlayed(each)).pop();
  frame.previousElementSibling.hidden = frame.scrollWidth <= frame.clientWidth;
  if (!latest) return;
  const least = latest.offsetLeft + latest.offsetWidth - frame.clientWidth;
  const edges = headings.slice(STAYING).map((each) => each.offsetLeft - headings[STAYING].offsetLeft);
  const left = edges.find((edge) => edge >= least) ?? least;
  const lacking = left - (frame.scrollWidth - frame.clientWidth);
  if (lacking > 0) table.style.borderRight = `${lacking}px solid transparent`;
  frame.scrollLeft = left;
}
document.querySelectorAll(".season-table").forEach(showLatest);

// A long list of names narrows as one types. Those already chosen stay in sight.
for (const search of document.querySelectorAll("[data-narrows]")) {
  search.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) event.preventDefault();
  });
  search.addEventListener("input", () => {
    const wanted = folded(search.value);
    for (const chip of search.parentElement.querySelectorAll(".chip")) {
      const words = folded(chip.textContent + chip.dataset.words);
      chip.hidden = !chip.control.checked && !words.includes(wanted);
    }
  });
}
