// What Enter means just after the cursor has moved on by itself.
//
// Some typists press it after every score, and mean nothing by it. Others type the scores in one run,
// and press it to skip whoever sat out. The rest of the row shows which, and a row that could be
// either is doubtful: it is not saved until someone has looked at it.
export class RowKeys {
  // `habit` is whether this typist pressed Enter after every score in their last row, if that is known.
  constructor(habit) {
    this.habit = habit;
    this.pauses = habit; // the same, for this row so far
    this.ranOn = false; // a digit came straight after a move
    this.swallowed = []; // the boxes in which an Enter was taken for habit
    this.skipped = []; // and those that it was taken to skip
    this.mayHaveEnded = null; // the box that was skipped straight after a third score
  }

  // Enter in box `at`, which `isFresh` if the cursor has just moved there. `texts` are the row's boxes, and may be
  // rearranged. `spare` of them belong to those who sit out. Returns the box to go to: past the last, the row ends.
  enter(texts, at, spare, isFresh) {
    const endsRow = this.pauses === false && at === texts.length - 1;
    if (isFresh && (spare ? this.pauses : !endsRow)) {
      this.pauses = true;
      this.swallowed.push(at);
      return at;
    }
    if (isFresh && spare) this.skipped.push(at);
    if (isFresh && this.ranOn && blanks(texts) === spare + 1) this.mayHaveEnded = at;
    const skipsTooMany = blanks(texts.slice(0, at + 1)) > spare;
    const looksLikeHabit = this.habit === undefined && this.skipped.length > 1;
    if (this.ranOn || !this.skipped.length || !(skipsTooMany || looksLikeHabit)) return at + 1;
    for (const gap of [...this.skipped].reverse()) texts.push(...texts.splice(gap, 1));
    this.swallowed = this.skipped.map((gap, earlier) => gap - earlier);
    this.skipped = [];
    this.pauses = true;
    return at + 1 - this.swallowed.length;
  }

  // A digit in box `at`, straight after the cursor moved there. Returns the box that it belongs in.
  runOn(texts, at, spare) {
    this.ranOn = true;
    const gaps = this.swallowed.length;
    const fits = blanks(texts.slice(0, at)) + gaps <= spare && blanks(texts.slice(at)) >= gaps;
    if (!spare || fits) this.pauses = false;
    if (!spare || !gaps || !fits) return at;
    for (const gap of [...this.swallowed].reverse()) texts.splice(gap, 0, texts.pop());
    this.swallowed = [];
    this.changedHabit = this.habit === true;
    return at + gaps;
  }

  // Enter after three scores was taken for a skip. If a fifth score begins, it ended the row instead.
  // Takes what was typed since out of `texts`, and returns it.
  takeNextRow(texts) {
    const since = texts.slice(this.mayHaveEnded + 1);
    if (!(this.mayHaveEnded && /^-?\d{3}/.test(since[0]) && /^-?\d{3}[-1-9]$/.test(since.join("")))) return "";
    texts.fill("", this.mayHaveEnded + 1);
    return since.join("");
  }

  // The typist went back to box `at`, and so has seen the row.
  goBack(at) {
    this.mayHaveEnded = null;
    this.swallowed = this.swallowed.filter((gap) => gap <= at);
    this.skipped = this.skipped.filter((gap) => gap < at);
  }

  isDoubtful(texts, spare) {
    if (!spare) return this.ranOn && this.swallowed.length > 0 && blanks(texts) > 0;
    const mayBeHabit = !this.ranOn && this.skipped.length > (this.habit === false ? 2 : 0);
    return mayBeHabit || Boolean(this.changedHabit);
  }
}

const blanks = (texts) => texts.filter((text) => !text).length;
