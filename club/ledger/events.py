"""What happened in a game besides the points, in words."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from club.ledger.games import SettledGame, SettledSeat, labelled
from scoring import MarkedEvent, Yakuman
from scoring.events import Event, events_under
from scoring.figures import show_points, signed
from scoring.own_events import EVENT_PREFIX


def events_of(game: SettledGame) -> list[tuple[str, str]]:
    """A label and a text for each kind that occurred."""
    played = game.revision.played
    known = map(labelled, events_under(game.rules))
    events = [(each.heading, _holders(game, each)) for each in known]
    others: dict[str, Iterable[str]] = {
        _("Sticks left"): [show_points(played.deposits)] if played.deposits else [],
        _("Won the dice"): [game.seat(played.dice).member.label] if played.dice else [],
        _("Order of the tie"): (game.seat(letter).member.label for letter in played.tie_order),
        _("No table fee"): (game.seat(letter).member.label for letter in played.fee_waived),
        _("Wrong total"): [_("Accepted as it was")] if played.unbalanced else [],
    }
    kinds = [*events, *others.items()]
    return [(label, text) for label, parts in kinds if (text := " / ".join(parts))]


def _holders(game: SettledGame, event: Event) -> Iterable[str]:
    if event.key == "yakuman":
        return (_yakuman(game, won) for won in game.revision.played.yakuman)
    if event.is_own:
        marked = [x for x in game.revision.played.events if EVENT_PREFIX + x.key == event.key]
        automatic = (seat.member.label for seat in game.seats if event.key in seat.events)
        return sorted(_marked(game, entry) for entry in marked) or automatic
    return (_holder(game, event, seat) for seat in game.seats if event.key in seat.events)


def _holder(game: SettledGame, event: Event, seat: SettledSeat) -> str:
    name, count = seat.member.label, seat.events[event.key]
    if event.key == "busts" and (buster := game.buster_of(seat)):
        return _("%(name)s (busted by %(buster)s)") % {"name": name, "buster": buster.member.label}
    texts = {"badge": name, "count": f"{name} {count}", "net": f"{name} {signed(count)}"}
    return texts[event.shown_as]


def _marked(game: SettledGame, entry: MarkedEvent) -> str:
    text = game.seat(entry.seat).member.label
    if entry.count > 1:
        text = _("%(name)s %(count)s times") % {"name": text, "count": entry.count}
    if entry.paid_by:
        payer = game.seat(entry.paid_by).member.label
        text = _("%(name)s (from %(payer)s)") % {"name": text, "payer": payer}
    return text


def _yakuman(game: SettledGame, won: Yakuman) -> str:
    how = _("tsumo")
    if won.discarder:
        how = _("ron from %(name)s") % {"name": game.seat(won.discarder).member.label}
    times = _("%(multiple)s-fold") % {"multiple": won.multiple} if won.multiple > 1 else ""
    what = " ".join(filter(None, [game.seat(won.winner).member.label, won.name, times]))
    return _("%(yakuman)s (%(how)s)") % {"yakuman": what, "how": how}
