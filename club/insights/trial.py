"""Trying one set of final points, which settles the game exactly and saves nothing."""

from bisect import bisect_left
from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from club.base.forms import Form
from club.insights.forms import SEAT_KEYS
from club.insights.need_wording import place_name
from club.insights.stakes import Side, Stakes
from club.ledger.entry.scores import read_row, read_score
from club.members.models import Member
from scoring import Game, Rules, settle
from scoring.checks import shortfall
from scoring.standings.ranking import ranks_of
from scoring.standings.tally import Tally, tallies

_BOX = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})


class TriedSeat(NamedTuple):
    side: Side
    points: int
    place: str
    game: Tally
    figure: str
    rank: int | None


class TrialForm(Form):
    """Takes final points, which are read as on the entry form."""

    def __init__(self, data: Mapping[str, Any], table: list[Member], rules: Rules) -> None:
        keys = [f"points_{key}" for key in SEAT_KEYS[: len(table)]]
        super().__init__(data if any(data.get(key) for key in keys) else None)
        self.rules = rules
        self.in_full: list[str] = []  # the boxes that were not read in hundreds
        for key, member in zip(keys, table, strict=True):
            self.fields[key] = forms.CharField(label=member.label, required=False, widget=_BOX)

    def clean(self) -> None:
        typed = []
        for key, text in list(self.cleaned_data.items()):
            with self.showing_refusal():
                typed.append(read_score(text, key, self.rules) if text else None)
        if self.errors:
            return
        if typed.count(None) > 1:
            raise forms.ValidationError(_("Leave at most one score empty."))
        points, in_full, _is_doubtful = read_row(typed, 0, self.rules)
        self.in_full = [key for key, is_full in zip(self.fields, in_full, strict=True) if is_full]
        rest = shortfall(filter(None, points), 0, self.rules)
        with self.showing_refusal():
            self.game = Game.parse({"points": [rest if x is None else x for x in points]})
            self.tallies = tallies(self.game, settle(self.game, self.rules))

    def outcomes(self, stakes: Stakes) -> list[TriedSeat]:
        games = dict(zip(stakes.sides.values(), self.tallies, strict=True))
        merits = {side: stakes.merit(side) for side in games if stakes.row(side).rank}
        seated = {side: one for side in games if (one := stakes.seated(side))}
        merits |= {side: one.after(games[side]) for side, one in seated.items()}
        at_table = zip(merits, ranks_of(list(merits.values())), strict=True)
        ranks = {side: rank + bisect_left(stakes.absent, merits[side]) for side, rank in at_table}
        return [
            TriedSeat(
                side,
                points,
                place_name(game.places.index(1)),
                game,
                stakes.figure(stakes.after(side, game)) if side in seated else "",
                ranks.get(side),
            )
            for (side, game), points in zip(games.items(), self.game.points or (), strict=True)
        ]
