// Figures as Jancho's pages write them, and HTML in which users' text stays text.
import { club } from "./club.js";

export const showPoints = (points) => (points + 0).toLocaleString("en").replace("-", "−");

function showPt(points) {
  const size = (Math.abs(points) / 1000).toLocaleString("en", { minimumFractionDigits: club.is_whole ? 0 : 1 });
  return (points > 0 ? "+" : points < 0 ? "−" : "") + size;
}

const showMarks = (tenths) => (tenths > 0 ? "○" : tenths < 0 ? "×" : "") + Math.abs(tenths) / 10;

// `marks` is null under a rule that doesn't keep them apart.
export const showResult = (result, marks) => showPt(result) + (marks === null ? "" : ` ${showMarks(marks)}`);

class Markup extends String {}

function escaped(value) {
  if (Array.isArray(value)) return value.map(escaped).join("");
  if (value instanceof Markup) return value;
  return String(value === false ? "" : (value ?? "")).replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

// A tag for template literals. A list is joined, and false or null is left out.
export const html = (parts, ...values) => new Markup(parts.map((part, at) => part + escaped(values[at])).join(""));

const tone = (value) => (value > 0 ? "plus" : value < 0 ? "minus" : "zero");
export const ptHtml = (points) => html`<span class="${tone(points)}">${showPt(points)}</span>`;
export const marksHtml = (tenths) =>
  tenths !== null && html`<span class="${tone(tenths)}${tenths > 0 && " ring"}">${showMarks(tenths)}</span>`;
export const placeHtml = (place) => html`<span class="place place-${place}">${club.house.places[place - 1]}</span>`;
