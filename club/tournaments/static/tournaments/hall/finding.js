// Narrows a long seating list to the names that hold what was typed.
const box = document.getElementById("followed");
const folded = (text) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
let typed = "";

function narrow() {
  for (const seat of box.querySelectorAll(".all-seats button")) {
    seat.hidden = !folded(seat.firstElementChild.textContent).includes(folded(typed));
  }
}

box.addEventListener("input", ({ target }) => {
  typed = target.value;
  narrow();
});
box.addEventListener("followed:change", () => {
  const field = document.getElementById("find");
  if (field) field.value = typed;
  else typed = "";
  narrow();
});
