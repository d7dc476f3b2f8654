"""Tables with a line for each hand, of which only the whole games are kept."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from club.imports.cells import ZERO
from club.imports.headings import hand_in
from club.imports.shapes.layout import FIGURES
from club.imports.sheet import Use
from club.imports.table import RawGame, Table


def whole_games(table: Table, lines: Iterable[RawGame]) -> Iterator[RawGame]:
    """Where there is a line for each hand, keeps each game's last and explains the others."""
    if "hand" not in table.layout.roles:
        yield from lines
        return
    for hands in _hands_by_game(lines):
        last = hands[-1]
        for hand in hands:
            table.mark(hand, Use.DERIVED)
        scores = [{each.name: each.score for each in hand.players} for hand in hands]
        are_changes = all(
            abs(sum(each.values(), ZERO)) <= max([ZERO, *each.values()]) for each in scores
        )
        for player in last.players:
            for role in player.keys() - {"name", "seat", *FIGURES}:
                del player[role]
            if are_changes and any(each != scores[0] for each in scores):
                role = "points" if "points" in player.columns else "result"
                player[role] = float(sum(each.get(player.name, 0) for each in scores))
        if (
            not are_changes
            and len(set(scores[0].values())) == 1 < len(hands)
            and hand_in(last.shared.get("hand", ""))
        ):
            last.fault = _(
                "Its rows have the points before each hand, and none has the final points."
            )
        yield last


def _hands_by_game(lines: Iterable[RawGame]) -> Iterator[list[RawGame]]:
    hands: list[RawGame] = []
    reached = (0, 0)
    for raw in lines:
        hand = hand_in(raw.shared.get("hand", ""))
        if hands:
            first, is_over = hands[0], not hand_in(hands[-1].shared.get("hand", "e1"))
            is_same = raw.shared.get("game", first.shared.get("game")) == first.shared.get("game")
            is_same &= {each.name for each in raw.players} <= {each.name for each in first.players}
            if not is_same or is_over or (hand and hand < reached):
                yield hands
                hands, reached = [], (0, 0)
        hands.append(raw)
        reached = hand or reached
    yield from [hands] if hands else []
