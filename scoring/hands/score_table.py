"""The house's score table."""

from typing import NamedTuple

from scoring.hands.choices import USUAL_FU, fu_choices, han_choices
from scoring.hands.values import LIMITS, MANGAN, Call, base_points, call_of, limit_base
from scoring.rules import Rules


class ScoreTableCell(NamedTuple):
    """The payments for one han and fu. Each is None where no tiles make that hand."""

    ron: Call | None
    tsumo: Call | None


class FuRow(NamedTuple):
    fu: int | None  # None where the house doesn't count fu
    cells: tuple[ScoreTableCell, ...]  # one for each of the table's `han`


class LimitRow(NamedTuple):
    limit: str
    han: tuple[int, ...]  # empty for a yakuman that can't be counted up to
    open_ended: bool  # any more han are worth the same
    cell: ScoreTableCell


class ScoreTable(NamedTuple):
    han: tuple[int, ...]
    rows: tuple[FuRow, ...]
    limits: tuple[LimitRow, ...]


def score_table(rules: Rules, *, dealer: bool) -> ScoreTable:
    # From 7 han even 20 fu pass the cap, wherever the house says that mangan begins.
    below_limits = tuple(range(1, min(rules.play.mangan_from, 7)))
    all_fu = USUAL_FU if rules.play.fu == "counted" else (None,)
    rows = tuple(
        FuRow(fu, tuple(_cell(han, fu, rules, dealer) for han in below_limits))
        for fu in all_fu
        if below_limits
    )
    limits = tuple(_limit_row(name, len(below_limits), rules, dealer) for name in LIMITS)
    return ScoreTable(below_limits, rows, limits)


def _cell(han: int, fu: int | None, rules: Rules, dealer: bool) -> ScoreTableCell:
    def call(tsumo: bool) -> Call | None:
        if fu is not None and fu not in fu_choices(han, rules, tsumo=tsumo):
            return None
        return call_of(base_points(han, fu, rules.play), rules, dealer=dealer, tsumo=tsumo)

    return ScoreTableCell(call(False), call(True))


def _limit_row(name: str, above: int, rules: Rules, dealer: bool) -> LimitRow:
    base, choices = LIMITS[name], han_choices(rules)
    han = tuple(n for n in choices[above:] if (limit_base(n, rules.play) or MANGAN) == base)
    calls = (call_of(base, rules, dealer=dealer, tsumo=tsumo) for tsumo in (False, True))
    return LimitRow(name, han, choices[-1] in han, ScoreTableCell(*calls))
