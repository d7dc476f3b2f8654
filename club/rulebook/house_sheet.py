"""The house's page in one language, generated from its rule."""

from typing import NamedTuple

from django.utils import translation
from django.utils.translation import gettext as _

from club.rulebook.play_wording import Fact, describe_play
from club.rulebook.wording import describe
from scoring import Rules
from scoring.hands import LIMIT_LABELS, Call, score_table
from scoring.hands.score_table import Cell, LimitRow


class Worded(NamedTuple):
    ron: str
    tsumo: str
    is_limit: bool


class Scores(NamedTuple):
    title: str
    han: list[str]
    rows: list[tuple[str, list[Worded]]]
    limits: list[tuple[str, str, Worded]]

    @property
    def has_shading(self) -> bool:
        return any(cell.is_limit for _fu, cells in self.rows for cell in cells)


class Sheet(NamedTuple):
    language: str
    groups: list[tuple[str, list[Fact]]]
    scores: list[Scores]


def house_sheet(rules: Rules, language: str, *, with_play: bool) -> Sheet:
    with translation.override(language):
        groups = [(_("Points and results"), describe(rules))]
        if not with_play:
            return Sheet(language, groups, [])
        scores = [_scores(rules, dealer=dealer) for dealer in (False, True)]
        return Sheet(language, groups + describe_play(rules), scores)


def _scores(rules: Rules, *, dealer: bool) -> Scores:
    table = score_table(rules, dealer=dealer)
    return Scores(
        title=_("When the dealer wins") if dealer else _("When a non-dealer wins"),
        han=[_("%(han)s han") % {"han": han} for han in table.han],
        rows=[
            (_("%(fu)s fu") % {"fu": row.fu} if row.fu else "", list(map(_worded, row.cells)))
            for row in table.rows
        ],
        limits=[(_(LIMIT_LABELS[row.limit]), _han(row), _worded(row.cell)) for row in table.limits],
    )


def _worded(cell: Cell) -> Worded:
    def said(call: Call | None) -> str:
        return call.worded(_) if call else "–"

    return Worded(said(cell.ron), said(cell.tsumo), bool(cell.ron and cell.ron.limit))


def _han(row: LimitRow) -> str:
    if not row.han:
        return ""
    if row.open_ended:
        return _("%(han)s han or more") % {"han": row.han[0]}
    if len(row.han) == 1:
        return _("%(han)s han") % {"han": row.han[0]}
    return _("%(least)s–%(most)s han") % {"least": row.han[0], "most": row.han[-1]}
