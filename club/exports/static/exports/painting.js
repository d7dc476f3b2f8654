// Painting the tables that the server worded. It is always in the light colours, like the page on paper.
const COLOURS = { felt: "#17483a", card: "#fffdf8", stripe: "#f5f2e9", sunken: "#ebe7da", ink: "#1f2723", soft: "#565f59", small: "#565f59", minus: "#b3311f", medal: "#9a6d00" };
const [SIZE, LINE, PADDING, GAP, MARGIN, HEADER] = [20, 26, 10, 18, 20, 104];
const [NARROWEST, WIDEST_CELL, MOST_PIXELS] = [480, 300, 12e6];

export function paint({ club, title, notes, tables }) {
  const canvas = document.createElement("canvas");
  canvas.lang = "ja"; // Or a phone set to another language draws the Chinese forms of kanji.
  const pen = new Pen(canvas.getContext("2d"));
  const laidOut = tables.map((table) => ({ ...table, widths: columnWidths(pen, table) }));
  const width = Math.max(NARROWEST, ...laidOut.map(({ widths }) => sum(widths) + 2 * MARGIN));
  const height = HEADER + sum(tables.map(tableHeight)) + MARGIN;
  const scale = Math.min(2, Math.sqrt(MOST_PIXELS / (width * height)));
  Object.assign(canvas, { width: width * scale, height: height * scale });
  pen.context.scale(scale, scale);

  pen.fill("card", 0, width, height);
  pen.fill("felt", 0, width, HEADER);
  const across = { x: MARGIN, width: width - 2 * MARGIN };
  pen.write([{ text: club }], { ...across, y: 22, size: 15, tone: "card" });
  pen.write([{ text: title }], { ...across, y: 52, size: 26, tone: "card", isBold: true });
  pen.write([{ text: notes }], { ...across, y: 84, size: 14, tone: "card" });
  let top = HEADER;
  for (const table of laidOut) top = paintTable(pen, table, top, width);
  return canvas;
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const rowHeight = (row) => row.lines * LINE + PADDING;
const captionHeight = (table) => (table.caption ? LINE + 2 * PADDING : PADDING / 2);
const tableHeight = (table) => captionHeight(table) + sum([...table.head, ...table.rows].map(rowHeight));

function styleOf(cell, isHead) {
  return isHead ? { size: 14, tone: "soft" } : { size: SIZE, isBold: cell.isName || cell.isStrong };
}

function columnWidths(pen, { head, rows }) {
  const widths = [];
  for (const row of [...head, ...rows].filter((each) => !each.isDivider)) {
    row.cells.forEach((cell, column) => {
      const style = styleOf(cell, head.includes(row));
      const needed = Math.max(...cell.lines.map((line) => pen.measure(line, style)));
      widths[column] = Math.max(widths[column] ?? 0, Math.min(needed, WIDEST_CELL) + GAP);
    });
  }
  return widths;
}

function paintTable(pen, table, top, width) {
  const across = { x: MARGIN, width: width - 2 * MARGIN };
  const names = table.rows.find((row) => !row.isDivider)?.cells.findIndex((cell) => cell.isName) ?? -1;
  const spare = across.width - sum(table.widths);
  const widths = table.widths.map((each, column) => each + (column < names ? 0 : spare / (table.widths.length - Math.max(names, 0))));
  pen.write([{ text: table.caption }], { ...across, y: top + LINE, size: 17, tone: "felt", isBold: true });
  top += captionHeight(table);
  [...table.head, ...table.rows].forEach((row, index) => {
    const isHead = index < table.head.length;
    const isStriped = !isHead && (index - table.head.length) % 2 === 0;
    if (row.isDivider || isStriped) pen.fill(row.isDivider ? "sunken" : "stripe", top, width, rowHeight(row));
    row.cells.forEach((cell, column) => {
      const box = row.isDivider ? across : { x: MARGIN + sum(widths.slice(0, column)) + GAP / 2, width: widths[column] - GAP };
      const isLeft = row.isDivider || column === names;
      const align = isLeft ? 0 : cell.isCentred || column < names ? 0.5 : 1;
      const first = top + (rowHeight(row) - (cell.lines.length - 1) * LINE) / 2;
      const style = styleOf(cell, isHead || row.isDivider);
      cell.lines.forEach((line, n) => pen.write(line, { ...box, ...style, align, y: first + n * LINE }));
    });
    top += rowHeight(row);
  });
  return top;
}

class Pen {
  constructor(context) {
    this.context = context;
    this.family = getComputedStyle(document.body).fontFamily;
  }

  fill(colour, top, width, height) {
    this.context.fillStyle = COLOURS[colour];
    this.context.fillRect(0, top, width, height);
  }

  measure(runs, { size, isBold }) {
    return sum(
      runs.map(({ text, tone }) => {
        const font = tone === "small" ? "400 14px" : `${isBold || tone === "medal" ? 700 : 400} ${size}px`;
        this.context.font = `${font} ${this.family}`;
        return this.context.measureText(text).width;
      }),
    );
  }

  // Text that is too wide is squeezed, and never cut. `align` runs from 0, left, to 1, right.
  write(runs, { x, y, width, align = 0, tone = "ink", ...font }) {
    const needed = this.measure(runs, font);
    const squeeze = Math.min(1, width / needed);
    x += (width - needed * squeeze) * align;
    this.context.textBaseline = "middle";
    for (const run of runs) {
      const room = this.measure([run], font) * squeeze;
      this.context.fillStyle = COLOURS[run.tone ?? tone];
      this.context.fillText(run.text, x, y, room);
      x += room;
    }
  }
}
