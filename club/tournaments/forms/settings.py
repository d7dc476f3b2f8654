"""A tournament's settings. A name is enough."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from club.base.forms import DayField, WholeField
from club.ledger.models import MAX_TABLE, RuleSet
from club.members.models import Account
from club.seasons.forms.ranking import ORDER, RankingForm, order_fields, pop_order
from club.seasons.models import MAX_SEASON_NAME, Competition
from club.tournaments.services.settings import save_tournament
from scoring.seating import MAX_ROUNDS

_MOST_MINUTES = 300
_OPEN = ("name", "first", "planned_rounds", "rule_set", "counts_in_club")
_FOLDED = (
    (_("Clock, check-in and more days"), ("round_minutes", "uses_check_in", "last")),
    (_("Tables, and who sits apart"), ("first_table", "teams_apart", "countries_apart")),
    (_("Ranking"), ORDER),
)


def _box(label: Any, help_text: Any = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, required=False)


class TournamentForm(RankingForm):
    use_required_attribute = False  # A browser can't point at a field that is folded away.

    name = forms.CharField(label=_("Name of the tournament"), max_length=MAX_SEASON_NAME)
    first = DayField(label=_("Day"))
    last = DayField(label=_("Last day, if it lasts longer"), required=False)
    planned_rounds = WholeField(
        label=_("Rounds planned"),
        help_text=_("You can always play more, or fewer."),
        min_value=1,
        max_value=MAX_ROUNDS,
        required=False,
    )
    rule_set = forms.ModelChoiceField(RuleSet.objects.none(), label=_("Rule"), empty_label=None)
    counts_in_club = _box(
        _("Its games also count in the club’s standings"),
        _("Untick it to keep them out of the month’s and the year’s standings, and the rating."),
    )
    round_minutes = WholeField(
        label=_("Minutes for a round"),
        help_text=_("Leave it empty for no clock."),
        min_value=0,
        max_value=_MOST_MINUTES,
        required=False,
    )
    uses_check_in = _box(_("Check entrants in on the day"))
    first_table = WholeField(
        label=_("Number of the first table"),
        help_text=_("If other tables are in use too. It holds for rounds drawn from now on."),
        min_value=1,
        max_value=MAX_TABLE,
        required=False,
    )
    teams_apart = _box(_("Keep team-mates apart"))
    countries_apart = _box(
        _("Keep players of one country or club apart"), _("As far as no pair has to meet twice.")
    )

    def __init__(self, data: QueryDict | None, tournament: Competition) -> None:
        stored = {name: getattr(tournament, name, None) or None for name in self.base_fields}
        stored["last"] = tournament.last if tournament.last != tournament.first else None
        super().__init__(data, initial=stored | order_fields(tournament.order))
        self.tournament = tournament
        offered = RuleSet.objects.filter(Q(is_retired=False) | Q(pk__in=tournament.rule_sets))
        self.fields["rule_set"].queryset = offered  # type: ignore[attr-defined]

    def open_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in _OPEN]

    def folds(self) -> Iterator[tuple[Any, list[forms.BoundField], bool]]:
        """Yields each collapsible section's title and fields, and whether it starts open."""
        for title, names in _FOLDED:
            yield title, [self[name] for name in names], any(self[name].errors for name in names)

    def save(self, by: Account | None) -> Competition:
        typed = dict(self.cleaned_data)
        typed["order"], typed["rule_sets"] = pop_order(typed), [typed.pop("rule_set").pk]
        typed["last"] = typed["last"] or typed["first"]
        typed["first_table"] = typed["first_table"] or 1
        for name, value in typed.items():
            setattr(self.tournament, name, 0 if value is None else value)
        return save_tournament(self.tournament, by)
