"""A player's rates over many hands."""

from fractions import Fraction

from scoring.errors import translatable as _
from scoring.figures import rounded, show_points
from scoring.hands import HandCounts
from scoring.standings.measures import RATE

NO_FIGURE = "—"


def rates(counts: HandCounts) -> dict[str, str]:
    """By label.

    >>> list(rates(HandCounts(hands=8, wins=3, deal_ins=1, riichi=2, win_points=11000)).values())
    ['37.5%', '12.5%', '25.0%', '3,667']
    """

    def per_hand(count: int) -> str:
        return RATE.text(Fraction(count, counts.hands)) if counts.hands else NO_FIGURE

    average = counts.wins and int(rounded(counts.win_points, 0, per=counts.wins))
    return {
        _("Win rate"): per_hand(counts.wins),
        _("Deal-in rate"): per_hand(counts.deal_ins),
        _("Riichi rate"): per_hand(counts.riichi),
        _("Average win"): show_points(average) if counts.wins else NO_FIGURE,
    }
