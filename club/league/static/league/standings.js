// On a narrow screen a tap on a row opens the columns that are hidden there.
const table = document.querySelector("table.standings");
const isFolded = () => table.querySelector("thead .more").offsetParent === null;

function figure(cell) {
  const [pair, label, value] = ["div", "dt", "dd"].map((tag) => document.createElement(tag));
  label.textContent = table.tHead.rows[0].cells[cell.cellIndex].textContent;
  value.textContent = cell.textContent;
  value.classList.toggle("minus", cell.classList.contains("minus"));
  pair.append(label, value);
  return pair;
}

function detailsOf(row) {
  const details = document.getElementById("details").content.firstElementChild.cloneNode(true);
  details.querySelector("dl").append(...[...row.querySelectorAll(".more")].map(figure));
  details.querySelector("a").href = row.querySelector("a").href;
  const pickMe = details.querySelector("button");
  pickMe.value = row.dataset.member;
  pickMe.hidden = row.matches(".mine");
  return details;
}

const isOpen = (row) => Boolean(row.nextElementSibling?.matches(".details"));

function toggle(event) {
  const row = event.target.closest("[data-member]");
  if (!row || !isFolded()) return;
  event.preventDefault();
  if (isOpen(row)) row.nextElementSibling.remove();
  else row.after(detailsOf(row));
  row.querySelector("a").ariaExpanded = String(isOpen(row));
}

// A name is a link on a wide screen, and a screen reader must hear that here it is a button.
function announceNames() {
  const folded = isFolded();
  for (const row of table.querySelectorAll("[data-member]")) {
    const name = row.querySelector("a");
    name.role = folded ? "button" : null;
    name.ariaExpanded = folded ? String(isOpen(row)) : null;
  }
}

if (table) {
  table.addEventListener("click", toggle);
  table.addEventListener("keydown", (event) => event.key === " " && toggle(event));
  new ResizeObserver(announceNames).observe(table);
}
