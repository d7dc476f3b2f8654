// Changing who sits in a column.
import { fetchAhead, pickMember, pickMembers } from "../../members/picker.js";
import { edited, emit, form, house, on, onClick, slip } from "./form.js";
import { addColumn, isWide, removeColumn, seat } from "./slip.js";

const vacantSeat = () => slip.columns.findIndex((column) => !column.member);
const atThisTable = () => ({
  marked: slip.columns.map((column) => column.member),
  mark: form.dataset.seated,
  mayAdd: !house.is_players,
});

function title(position) {
  const name = slip.columns[position].name;
  return name ? form.dataset.replacing.replace("{name}", () => name) : form.dataset.choosing.replace("#", position + 1);
}

const question = (position) => ({ ...atThisTable(), title: title(position), removal: isWide(slip) && form.dataset.removal });

// It goes on to each empty seat in turn.
async function pickFor(position) {
  let hasSeated = false;
  function onPick(player) {
    seat(slip, position, player);
    edited({ figures: true });
    hasSeated = true;
    position = vacantSeat();
    return position >= 0 && question(position);
  }
  const isRemoved = (await pickMembers({ ...question(position), onPick })) === "remove";
  if (isRemoved) {
    removeColumn(slip, position);
    edited({ figures: true });
  }
  if (hasSeated || isRemoved) emit("slip:seated");
  if (isRemoved && vacantSeat() >= 0) pickFor(vacantSeat());
}

onClick("data-pick", (position) => pickFor(Number(position)));

onClick("data-add-column", async (asked) => {
  const player = await pickMember({ ...atThisTable(), title: asked });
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

if (!house.is_round) fetchAhead();
