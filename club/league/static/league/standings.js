// On a narrow screen a tap on a row opens the columns that are hidden there.
import { fetchText, poll } from "../base/polling.js";

let table = null;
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

const resizing = new ResizeObserver(announceNames);
function takeUpTable() {
  table = document.querySelector("table.standings");
  resizing.disconnect();
  if (!table) return;
  table.addEventListener("click", toggle);
  table.addEventListener("keydown", (event) => event.key === " " && toggle(event));
  resizing.observe(table);
}

function putFirst(mine) {
  mine?.classList.add("mine");
  if (!mine || mine === table.querySelector("[data-member]")) return;
  const own = Object.assign(document.createElement("tbody"), { className: "own" });
  own.append(mine.cloneNode(true));
  table.tHead.after(own);
}

// For a reader who may no longer see all that is here. The new page says why.
function startAfresh() {
  document.body.replaceChildren();
  location.reload();
}

// A page that is left open follows the games. Out of reach, it quietly keeps what it has.
const FOLLOW_MS = 5000;
async function follow() {
  const card = document.getElementById("standings");
  if (!card || document.hidden) return;
  const answer = await fetchText(location.href, { headers: { "Jancho-Stamp": card.dataset.stamp } });
  if (answer?.status === 403) return startAfresh();
  if (answer?.status !== 200) return;
  const fresh = new DOMParser().parseFromString(answer.text, "text/html").getElementById("standings");
  if (!fresh) return;
  if (fresh.dataset.sight !== card.dataset.sight) return startAfresh();
  if (!table && fresh.querySelector("table")) return location.reload(); // Its buttons come too.
  const opened = [...card.querySelectorAll("[data-member]")].filter(isOpen).map((row) => row.dataset.member);
  const focused = card.querySelector("[data-member]:focus-within")?.dataset.member;
  const scrolled = card.querySelector(".scrolls")?.scrollLeft;
  card.replaceWith(fresh);
  takeUpTable();
  const rowOf = (member) => fresh.querySelector(`[data-member="${member}"]`);
  putFirst(rowOf(document.querySelector(".league").dataset.me));
  for (const row of opened.map(rowOf)) row?.after(detailsOf(row));
  rowOf(focused)?.querySelector("a").focus({ preventScroll: true });
  fresh.querySelector(".scrolls")?.scrollTo(scrolled, 0);
  dispatchEvent(new Event("jancho:updated"));
}

takeUpTable();
poll(follow, FOLLOW_MS);
