"""What happened in a game besides the points, in words."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from club.ledger.games import Seat, SettledGame
from scoring import Yakuman
from scoring.figures import show_points, signed


def events_of(game: SettledGame) -> list[tuple[str, str]]:
    """A label and a text for each kind that occurred."""
    played, seats = game.revision.played, game.seats
    kinds: dict[str, Iterable[str]] = {
        _("Yakitori"): (seat.member.label for seat in seats if seat.has_yakitori),
        _("Busts"): (_bust(game, seat) for seat in seats if seat.is_bust),
        _("Yakuman"): (_yakuman(game, won) for won in played.yakuman),
        _("Chips"): (f"{seat.member.label} {signed(seat.chips)}" for seat in seats if seat.chips),
        _("Chombo"): (f"{seat.member.label} {seat.chombo}" for seat in seats if seat.chombo),
        _("Sticks left"): [show_points(played.deposits)] if played.deposits else [],
        _("Won the dice"): [game.seat(played.dice).member.label] if played.dice else [],
        _("Order of the tie"): (game.seat(letter).member.label for letter in played.tie_order),
        _("No table fee"): (game.seat(letter).member.label for letter in played.fee_waived),
        _("Wrong total"): [_("Accepted as it was")] if played.unbalanced else [],
    }
    return [(label, text) for label, parts in kinds.items() if (text := " / ".join(parts))]


def _bust(game: SettledGame, seat: Seat) -> str:
    for bust, buster in game.revision.played.busted_by.items():
        if game.seat(bust) == seat:
            names = {"name": seat.member.label, "buster": game.seat(buster).member.label}
            return _("%(name)s (busted by %(buster)s)") % names
    return seat.member.label


def _yakuman(game: SettledGame, won: Yakuman) -> str:
    how = _("tsumo")
    if won.discarder:
        how = _("ron from %(name)s") % {"name": game.seat(won.discarder).member.label}
    times = _("%(multiple)s-fold") % {"multiple": won.multiple} if won.multiple > 1 else ""
    what = " ".join(filter(None, [game.seat(won.winner).member.label, won.name, times]))
    return _("%(yakuman)s (%(how)s)") % {"yakuman": what, "how": how}
