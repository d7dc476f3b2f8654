"""Charging a day's games again on request, after a wrong rate or group was mended."""

from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from club.ledger.fees.owed import fees_of_day
from club.ledger.fees.rates import RateHistory
from club.ledger.games import SettledGame, games_between, settled
from club.ledger.models import Revision
from club.ledger.services import successor, supersede
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Member
from scoring.fees import Charges


class Difference(NamedTuple):
    member: Member
    charged: int
    by_rates: int


def differences(games: Sequence[SettledGame]) -> list[Difference]:
    """Those who would pay another amount for one day's games, if they were recorded now."""
    history, everyone = RateHistory(), {seat.member.pk for game in games for seat in game.seats}
    again = [_charged_again(game, everyone, history) for game in games]
    if all(new is game.revision for new, game in zip(again, games, strict=True)):
        return []
    now, then = (fees_of_day(each, None, []).people for each in (games, settled(again)))
    pairs = zip(now, then, strict=True)
    return [Difference(a.member, a.amount, b.amount) for a, b in pairs if a.amount != b.amount]


def charge_again(day: date, members: Collection[int], by: Account | None) -> None:
    with write_transaction():
        history, games = RateHistory(), games_between(day, day)
        again = ((game.revision, _charged_again(game, members, history)) for game in games)
        if pairs := [(old, new) for old, new in again if new is not old]:
            supersede(pairs, log_change("game.recharged", by, games=len(pairs), day=str(day)))


def _charged_again(game: SettledGame, members: Collection[int], history: RateHistory) -> Revision:
    """An unsaved revision, or the game's own if nothing differs."""
    old = game.revision
    rates = tuple(
        history.rate_of(seat.member, old) if seat.member.pk in members else rate
        for seat, rate in zip(game.seats, old.charges.rates, strict=True)
    )
    has_top = any(seat.place == 1 and seat.member.pk in members for seat in game.seats)
    charges = Charges(rates, game.rules.top_fee if has_top else old.charges.top_fee)
    if charges == old.charges:
        return old
    new = successor(old, game_id=old.game_id)
    new.charge(charges)
    return new
