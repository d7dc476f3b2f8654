// What the hall's screen adds to the TV board, which does the asking and turns the pages.
import { showPages } from "../../board/board.js";
import { setClockBy } from "./countdown.js";

const revealed = () => document.getElementById("reveal")?.dataset.revealed;
let lastRevealed = revealed();

addEventListener("board:answer", ({ detail: { answer, askedAt } }) => {
  setClockBy(answer, askedAt);
  if (revealed() !== lastRevealed) document.querySelector(".panels")?.classList.add("fresh");
  lastRevealed = revealed();
});
addEventListener("countdown:change", () => showPages(0));
showPages(0);
