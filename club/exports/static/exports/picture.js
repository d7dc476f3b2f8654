// Saving tables as a picture. The server has worded every figure, and the device's own fonts
// draw the names. See picture_button.html for how a page asks for it.
import { paint } from "./painting.js";

const ROWS_TO_A_PICTURE = 60; // Phones refuse a much larger canvas, and chat apps blur it.
const MOST_PICTURES = 8;
const LETTERS_IN_A_FILE_NAME = 50; // Of up to four bytes each, where a file system takes 255.

document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-picture]");
  if (!button) return;
  button.disabled = true;
  try {
    const sheet = await fetchSheet(button.dataset.picture).catch(() => null);
    const trouble = document.getElementById("trouble");
    trouble.textContent = trouble.dataset.offline;
    trouble.hidden = Boolean(sheet);
    if (sheet) await offer(sheet, button);
  } finally {
    button.disabled = false;
  }
});

async function fetchSheet(source) {
  const query = new URLSearchParams(location.search);
  if (document.querySelector(".standings thead .more")?.offsetParent) query.set("wide", "");
  const answer = await fetch(`${source}?${query}`, { cache: "no-store" });
  if (!answer.ok) return null;
  const sheet = await answer.json();
  const rowOf = (cells) => ({ cells, isDivider: cells.length === 1, lines: Math.max(...cells.map((cell) => cell.lines.length)) });
  const tables = sheet.tables.map(({ caption, head = [], rows }) => ({ caption, head: head.map(rowOf), rows: rows.map(rowOf) }));
  return { ...sheet, tables };
}

async function offer(sheet, button) {
  const dialog = button.nextElementSibling.content.firstElementChild.cloneNode(true);
  const blank = dialog.querySelector("figure");
  const all = inPictures(sheet.tables);
  const pictures = all.slice(0, MOST_PICTURES);
  dialog.querySelector("[data-cut-short]").hidden = all.length === pictures.length;
  for (const [index, tables] of pictures.entries()) {
    const count = pictures.length > 1 ? ` (${index + 1}/${pictures.length})` : "";
    const canvas = paint({ ...sheet, club: button.dataset.club, title: sheet.title + count, tables });
    blank.before(await figureOf(canvas, sheet.title, count, blank.cloneNode(true)));
  }
  blank.remove();
  dialog.addEventListener("close", () => {
    for (const link of dialog.querySelectorAll("[download]")) URL.revokeObjectURL(link.href);
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
}

// A table is cut only if it would not fit in a picture of its own.
function inPictures(tables) {
  const size = (rows) => rows.reduce((sum, row) => sum + row.lines, 0);
  const pictures = [[]];
  for (const table of tables) {
    const pieces = Math.ceil(size(table.rows) / ROWS_TO_A_PICTURE);
    const length = Math.ceil(table.rows.length / pieces);
    for (let start = 0; start < table.rows.length; start += length) {
      const rows = table.rows.slice(start, start + length);
      const used = size(pictures.at(-1).flatMap((each) => each.rows));
      if (used && used + size(rows) > ROWS_TO_A_PICTURE) pictures.push([]);
      pictures.at(-1).push({ ...table, rows });
    }
  }
  return pictures;
}

async function figureOf(canvas, title, count, figure) {
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
  const name = [...title].slice(0, LETTERS_IN_A_FILE_NAME).join("") + count;
  const file = new File([blob], `${name.replace(/[\\/:*?"<>|\s]+/g, "_")}.png`, { type: blob.type });
  const [download, image] = figure.querySelectorAll("a, img");
  download.href = image.src = URL.createObjectURL(file);
  download.download = file.name;
  image.alt = title + count;
  // Browsers offer sharing only over HTTPS. Closing their menu counts as a failure.
  const share = figure.querySelector("[data-share]");
  share.hidden = !navigator.canShare?.({ files: [file] });
  share.addEventListener("click", () => navigator.share({ files: [file] }).catch(() => {}));
  return figure;
}
