// A search box with its list. The dialog has one, and so has each checklist.
import { steadily } from "../../ledger/outbox/steady.js";
import { newId } from "../../ledger/outbox/store.js";
import { among, draw, filled, mark } from "./results.js";
import { Source } from "./source.js";

const PAUSE_MS = 100;
const NOBODY = { text: "", people: [], isPartial: true };
export const isComposing = (event) => event.isComposing || event.keyCode === 229;

// A tick is easy to see and to take back, so a part of a name will do for one. A part of a number never does.
const onlyMatch = ({ text, people, isPartial }) => people.length === 1 && !isPartial && !/\p{Nd}/u.test(text) && people[0];

export class Search {
  options = { exclude: [], marked: [], mayAdd: false };
  text = ""; // what is being searched for
  #shown = null; // the answer on the screen
  #queue = Promise.resolve(); // what was entered, in order
  #visit = 0; // Whatever is still on its way when this changes is dropped.
  #edits = 0;
  #entry = null; // `#edits` at an Enter that is still unanswered, so that a second Enter adds nothing
  #attempt = newId(); // The server adds one person for each.
  #timer = null;

  // `take` is given each person who is chosen. A checklist lists the likely people by itself.
  constructor(root, take, { inChecklist = false } = {}) {
    const parts = [...root.querySelectorAll("[data-part]")].map((part) => [part.dataset.part, part]);
    Object.assign(this, { take, inChecklist, parts: Object.fromEntries(parts), words: root.dataset });
    this.source = new Source(root.dataset);
    this.parts.box.addEventListener("input", (event) => this.#typed(event));
    this.parts.box.addEventListener("compositionend", (event) => this.#typed(event));
    root.addEventListener("keydown", (event) => isComposing(event) || this.#pressed(event));
    root.addEventListener("click", ({ target }) => this.#clicked(target.closest("button")));
  }

  start(options) {
    this.stop();
    Object.assign(this.options, options);
    this.parts.problem.textContent = "";
    this.#empty();
    if (!this.inChecklist) this.#ask("");
  }

  stop() {
    this.#visit += 1;
    this.#attempt = newId();
    this.#entry = null;
    this.#queue = Promise.resolve();
  }

  // The list keeps its order, so that the next tap can be aimed before this one has landed.
  update(options) {
    Object.assign(this.options, options);
    mark(this.parts.list, this.options);
  }

  #empty() {
    this.parts.box.value = this.text = "";
    if (this.parts.reading) this.parts.reading.value = "";
    this.#show((!this.inChecklist && this.source.likely) || NOBODY);
  }

  #show(answer) {
    this.#shown = answer;
    draw(this, answer);
  }

  async #ask(text) {
    clearTimeout(this.#timer);
    const answer = await this.source.find(text);
    const isNews = () => text === this.text && (this.#shown.text !== text || this.#shown.isPartial);
    steadily(this, () => isNews() && this.#show(answer));
    return answer;
  }

  #typed(event) {
    // Half of a kana, such as the t of さt, would find nobody.
    const whole = this.parts.box.value.trim();
    const text = event.isComposing ? whole.replace(/(?<=[ぁ-ヶー])[a-zａ-ｚ]+$/, "") : whole;
    this.#edits += 1;
    if (text === this.text) return;
    this.text = text;
    clearTimeout(this.#timer);
    if (!text && (this.source.likely || this.inChecklist)) return this.#empty();
    this.#timer = setTimeout(async () => {
      // Where the server is slow to answer, those whom this device has come first.
      const slow = setTimeout(() => text === this.text && this.#show(this.source.locally(text)), 3 * PAUSE_MS);
      await this.#ask(text);
      clearTimeout(slow);
    }, PAUSE_MS);
  }

  #pressed(event) {
    const { box, list, reading } = this.parts;
    const stops = [box, ...list.children];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && stops.includes(event.target)) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === box) this.#entered();
    else if (event.key === "Enter" && event.target === reading) this.#add("member");
    else return;
    event.preventDefault();
  }

  // A barcode reader may type the next card before this one is answered. So the text is left selected, for that
  // card to replace, and each Enter waits for the answer to its own text. It never guesses: 林 is not 小林.
  #entered() {
    const { box, problem } = this.parts;
    const text = (this.text = box.value.trim());
    if (!text || this.#entry === this.#edits) return;
    const [visit, edits, asked] = [this.#visit, (this.#entry = this.#edits), this.#ask(text)];
    box.select();
    problem.textContent = "";
    this.#queue = this.#queue.then(async () => {
      const answer = await asked;
      const exact = answer.exact ?? (this.inChecklist && onlyMatch(answer));
      if (visit !== this.#visit) return;
      if (this.#entry === edits) this.#entry = null;
      if (!exact) problem.textContent = [filled(this.words.inexact, text), answer.problem].join(" ");
      else if (among(this.options.exclude, exact)) problem.textContent = filled(this.words.excluded, exact.name);
      else await this.#choose(exact, edits);
    });
  }

  #clicked(button) {
    if (button?.dataset.add) this.#add(button.dataset.add);
    if (!button?.person) return;
    this.stop();
    this.parts.problem.textContent = "";
    this.#choose(button.person, this.#edits);
  }

  async #add(kind) {
    const { problem, reading, note } = this.parts;
    const [visit, attempt] = [this.#visit, this.#attempt];
    note.textContent = this.words.adding;
    const answer = await this.source.add({ kind, name: this.#shown.text, reading: reading?.value ?? "", attempt });
    note.textContent = "";
    if (visit !== this.#visit || attempt !== this.#attempt) return;
    problem.textContent = answer.problem ?? "";
    if (answer.exact) this.#choose(answer.exact, this.#edits);
  }

  async #choose(person, edits) {
    this.#attempt = newId();
    const hadFocus = this.parts.list.contains(document.activeElement);
    if (this.text && edits === this.#edits) {
      this.#empty();
      if (hadFocus && matchMedia("(pointer: fine)").matches) this.parts.box.focus();
    }
    this.parts.status.textContent = filled(this.words.chosen, person.name);
    await this.take(person);
  }
}
