// A table never scrolls sideways. Columns of the class "more" are shown whole, as many as fit, and
// two buttons turn to the others. It opens on the page that ends with `latest`, a match day's column.
function pagesOf(table, latest) {
  const spare = [...table.tHead.querySelectorAll(".more")].filter((each) => each.offsetWidth);
  const width = (element) => element.getBoundingClientRect().width;
  const room = table.parentElement.clientWidth - spare.reduce((rest, each) => rest - width(each), width(table));
  function filled(headings) {
    const pages = [];
    let used = Infinity;
    for (const heading of headings) {
      if (used + width(heading) > room) {
        pages.push([]);
        used = 0;
      }
      pages.at(-1).push(heading.cellIndex);
      used += width(heading);
    }
    return pages;
  }
  const [opening = [0], ...earlier] = filled(spare.filter((each) => each.cellIndex <= latest).reverse());
  return [...earlier.reverse(), ...filled(spare.filter((each) => each.cellIndex >= opening.at(-1)))];
}

// The last with games. In a tournament, the last that most have played: a final is blank for nearly all.
function latestMatchDay(table) {
  const rows = [...table.querySelectorAll("[data-member]")];
  const days = [...table.querySelectorAll("[data-match-day]")].map((each) => each.cellIndex);
  const played = (index) => rows.filter((row) => row.cells[index].textContent).length;
  const few = table.matches(".of-tournament") ? Math.max(...days.map(played)) / 2 : 0;
  return days.findLast((index) => played(index) > few);
}

function fit(table) {
  const pager = table.parentElement.previousElementSibling;
  const [earlier, later] = pager.children;
  const cells = table.querySelectorAll(".more");
  for (const cell of cells) cell.classList.remove("off");
  table.classList.add("measuring");
  const latest = latestMatchDay(table);
  const pages = pagesOf(table, latest);
  table.classList.remove("measuring");
  pager.hidden = pages.length < 2;
  if (pager.hidden) return;

  function turnTo(page) {
    for (const cell of cells) cell.classList.toggle("off", !pages[page].includes(cell.cellIndex));
    table.dataset.column = pages[page][0];
    [earlier.disabled, later.disabled] = [page === 0, page === pages.length - 1];
    [earlier.onclick, later.onclick] = [() => turnTo(page - 1), () => turnTo(page + 1)];
  }
  const wanted = Number(table.dataset.column) || latest;
  turnTo(Math.max(0, pages.findIndex((page) => page.includes(wanted))));
}

export function putFirst(mine) {
  if (!mine) return;
  const table = mine.closest("table");
  mine.classList.add("mine");
  if (mine === table.querySelector("[data-member]")) return;
  const own = Object.assign(document.createElement("tbody"), { className: "own" });
  own.append(mine.cloneNode(true));
  table.tHead.after(own);
}

export const fitTables = () => document.querySelectorAll("main table.standings").forEach(fit);

// The whole row leads where its name does.
document.addEventListener("click", ({ target }) => {
  if (!target.closest("a")) target.closest(".standings [data-member]")?.querySelector("a").click();
});
addEventListener("resize", fitTables);
document.addEventListener("toggle", fitTables, { capture: true });
fitTables();
