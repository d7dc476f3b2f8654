"""What a finished game may need that its hands don't say. The card keeps it as it was typed."""

from collections.abc import Mapping
from typing import NamedTuple

from django.http import QueryDict

from club.ledger.entry.cells import read_count
from scoring import Game
from scoring.game import MAX_CHIPS, SEATS

_FIELDS = (*(f"chips{seat}" for seat in SEATS), "dice", "earlier")
_LONGEST = 20


class Extras(NamedTuple):
    chips: tuple[int, ...] | None = None
    dice: str | None = None  # the tied top who won the odd unit


def typed_in(posted: QueryDict) -> dict[str, str]:
    texts = {name: posted.get(name, "").strip()[:_LONGEST] for name in _FIELDS if name in posted}
    return {name: text for name, text in texts.items() if "\0" not in text}


def typed_of(game: Game) -> dict[str, str]:
    chips = zip(SEATS, game.chips or (), strict=False)
    return {f"chips{seat}": str(count) for seat, count in chips} | {"dice": game.dice or ""}


def read(typed: Mapping[str, str], players: int) -> Extras:
    chips = tuple(
        read_count(typed.get(f"chips{seat}", ""), "chips", -MAX_CHIPS, MAX_CHIPS)
        for seat in SEATS[:players]
    )
    return Extras(chips if any(chips) else None, typed.get("dice"))


def moved(typed: Mapping[str, str], moves: Mapping[str, str]) -> dict[str, str]:
    """Returns the typed values, moved to the players' new seats."""
    chips = {f"chips{new}": typed.get(f"chips{old}", "") for old, new in moves.items()}
    return chips | {"dice": moves.get(typed.get("dice", ""), "")}
