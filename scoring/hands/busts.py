"""Who gets the credit for a bust."""

from collections import Counter

from scoring.game import SEATS
from scoring.hands.hand import Hand
from scoring.hands.payments import Paid
from scoring.hands.state import in_turn_from
from scoring.rules import Rules


def buster(player: int, final_points: int, hand: Hand, paid: Paid, rules: Rules) -> int | None:
    """The payee at whom the points run out, paying in turn order. None leaves it to the top."""
    debts = _debts(player, hand, paid)
    points = final_points + debts.total()
    for payee in in_turn_from(player, rules.players):
        points -= debts[payee]
        if debts[payee] and rules.is_bust(points):
            return payee
    # Their last points were a riichi stick, which a winner has taken.
    return next((won.winner for won in paid.wins if won.winner != player), None)


def _debts(player: int, hand: Hand, paid: Paid) -> Counter[int]:
    debts: Counter[int] = Counter()
    for due in paid.payments:
        if due.payer == player and due.payee is not None:
            debts[due.payee] += due.points
    if paid.outcome == "exhaustive" and debts:  # Owed to all who are tenpai, whoever is handed it.
        share = debts.total() // len(hand.tenpai)
        return Counter({SEATS.index(seat): share for seat in hand.tenpai})
    return debts
