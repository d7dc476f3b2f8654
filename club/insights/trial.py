"""Trying one set of final points, which settles the game exactly and saves nothing."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _

from club.base.forms import Form, WholeField
from club.insights.choosing import SEAT_KEYS
from club.insights.need_wording import place_name
from club.insights.stakes import Side, Stakes
from club.league.columns import cell
from club.members.models import Member
from scoring import Game, Rules, settle
from scoring.checks import shortfall
from scoring.figures import STEP
from scoring.game import MAX_POINTS
from scoring.ranking import ranks_of
from scoring.tally import Tally, tallies


class Outcome(NamedTuple):
    side: Side
    points: int
    place: str
    game: Tally
    figure: str
    rank: int | None


class TrialForm(Form):
    """Points are typed in hundreds, as on the entry form."""

    def __init__(self, data: Mapping[str, Any], table: list[Member], rules: Rules) -> None:
        keys = [f"points_{key}" for key in SEAT_KEYS[: len(table)]]
        super().__init__(data if any(data.get(key) for key in keys) else None)
        self.rules = rules
        most = MAX_POINTS // STEP
        for key, member in zip(keys, table, strict=True):
            self.fields[key] = WholeField(
                label=member.label, required=False, min_value=-most, max_value=most
            )

    def clean(self) -> None:
        if self.errors:
            return
        typed = [self.cleaned_data[key] for key in self.fields]
        if typed.count(None) > 1:
            raise forms.ValidationError(_("Leave at most one score empty."))
        rest = shortfall((STEP * each for each in typed if each), 0, self.rules)
        with self.showing_refusal():
            self.game = Game.parse({"points": [rest if x is None else STEP * x for x in typed]})
            self.tallies = tallies(self.game, settle(self.game, self.rules))

    def outcomes(self, stakes: Stakes) -> list[Outcome]:
        games = dict(zip(stakes.sides.values(), self.tallies, strict=True))
        merits = {row.side: stakes.merit(row.side) for row in stakes.rows if row.rank}
        seated = {side: one for side in games if (one := stakes.seated(side))}
        merits |= {side: one.after(games[side]) for side, one in seated.items()}
        ranks = dict(zip(merits, ranks_of(list(merits.values())), strict=True))
        return [
            Outcome(
                side,
                points,
                place_name(game.places.index(1)),
                game,
                cell(stakes.measure, stakes.tally_after(side, game)) if side in seated else "",
                ranks.get(side),
            )
            for (side, game), points in zip(games.items(), self.game.points or (), strict=True)
        ]
