// Changing who sits in a column.
import { edited, emit, form, on, onClick, slip } from "./form.js";
import { pickPlayer } from "./picker.js";
import { addColumn, isWide, removeColumn, seat } from "./slip.js";

function title(position) {
  const name = slip.columns[position].name;
  return name ? form.dataset.replacing.replace("{name}", () => name) : form.dataset.choosing.replace("#", position + 1);
}

// It goes on to each empty seat in turn.
async function pickFor(position, goesOn = false) {
  const choice = await pickPlayer(title(position), { mayRemove: isWide(slip), goesOn });
  if (!choice) return;
  if (choice === "remove") removeColumn(slip, position);
  else seat(slip, position, choice);
  edited({ figures: true });
  emit("slip:seated");
  const vacant = slip.columns.findIndex((column) => !column.member);
  if (vacant >= 0) pickFor(vacant, true);
}

onClick("data-pick", (position) => pickFor(Number(position)));

onClick("data-add-column", async (question) => {
  const player = await pickPlayer(question);
  if (!player) return;
  addColumn(slip, player);
  edited({ figures: true });
  emit("slip:seated");
});

// Someone's name or fee may have changed since this device stored the slip.
on("slip:answer", ({ detail: { players = {} } }) => {
  const before = JSON.stringify(slip.columns);
  for (const column of slip.columns) Object.assign(column, players[column.member]);
  if (JSON.stringify(slip.columns) !== before) edited();
});
