"""Who is here, how their tables are to be drawn, and what became of a table."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from club.base.edit_form import EditForm
from club.base.forms import WholeField
from club.base.parsing import parse_id
from club.ledger.models import Revision, RuleSet
from club.ledger.rule_sets import default_rule_set
from club.ledger.totals import players_of
from club.members.forms.picker import MembersField
from club.members.models import Account, Club, Member
from club.seasons.assignments import set_outcome
from club.seasons.models import METHODS, Competition, Round, TableAssignment
from club.seating import services
from club.seating.selectors import Schedule, team_mates
from scoring.seating import MAX_ROUNDS

_DAY, _MONTH = "day", "month"
_OPEN, _DROPPED = "open", "dropped"


class PresenceForm(EditForm):
    players = MembersField(label=gettext_lazy("Who is here"), required=False, may_add=True)
    version = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, schedule: Schedule, data: QueryDict | None) -> None:
        present = [member.pk for member in schedule.present]
        super().__init__(data, initial={"players": present, "version": schedule.version})
        self.schedule = schedule

    @property
    def choices(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in PresenceForm.base_fields]

    def watched(self) -> Iterator[forms.BoundField]:
        """Only the players are checked for others' edits. `version` covers the rounds."""
        yield self["players"]

    def save(self, by: Account | None) -> int:
        """Returns the number of the first round that is new."""
        raise NotImplementedError


class DrawForm(PresenceForm):
    method = forms.ChoiceField(
        label=gettext_lazy("How to draw"), choices=METHODS, widget=forms.RadioSelect
    )
    rounds = WholeField(
        label=gettext_lazy("Number of rounds"), min_value=1, max_value=MAX_ROUNDS, initial=1
    )
    rule_set = forms.ModelChoiceField(
        RuleSet.objects.none(), label=gettext_lazy("Rule"), empty_label=None
    )
    basis = forms.ChoiceField(label=gettext_lazy("Standings and past meetings to go by"))
    teams_apart = forms.BooleanField(label=gettext_lazy("Keep team-mates apart"), required=False)

    def __init__(self, schedule: Schedule, data: QueryDict | None) -> None:
        super().__init__(schedule, data)
        day = schedule.latest.day
        running = Competition.objects.running_on(day) if Club.load().has_league else []
        self.seasons = {str(each.pk): each for each in running}
        self.initial.update(self._as_last_time())
        fields: dict[str, Any] = self.fields
        fields["basis"].choices = [
            (_DAY, _("This day’s games")),
            (_MONTH, _("This month’s games")),
            *self.seasons.items(),
        ]
        offered = Q(is_retired=False) | Q(pk=self.initial["rule_set"].pk)
        fields["rule_set"].queryset = RuleSet.objects.filter(offered)
        if not team_mates(day):
            del fields["teams_apart"]

    def _as_last_time(self) -> dict[str, Any]:
        """Returns the last draw's settings, or at first a running season with no draw yet."""
        last = self.schedule.latest
        if not self.schedule.rounds:
            default, taken = default_rule_set(), Competition.objects.filter(rounds__day=last.day)
            seasons = sorted(self.seasons.values(), key=set(taken).__contains__)
            fitting = (
                Round(competition=season, rule_set=rule_set)
                for rule_set in [default, *RuleSet.objects.filter(is_retired=False)]
                for season in seasons
                if season.takes(last.day, rule_set)
            )
            last = next(fitting, Round(rule_set=default))
        basis = last.competition_id or (_MONTH if last.by_month else _DAY)
        return {"basis": basis} | {
            n: getattr(last, n) for n in ("method", "rule_set", "teams_apart")
        }

    def save(self, by: Account | None) -> int:
        asked = self.cleaned_data
        like = Round(
            competition=self.seasons.get(asked["basis"]),
            by_month=asked["basis"] == _MONTH,
            rule_set=asked["rule_set"],
            method=asked["method"],
            teams_apart=asked.get("teams_apart", True),
        )
        services.draw_more(self.schedule, asked["players"], like, asked["rounds"], by)
        return len(self.schedule.rounds) + 1


class RedrawForm(PresenceForm):
    first = forms.TypedChoiceField(
        coerce=int,
        initial=0,
        label=gettext_lazy("Rounds to draw again"),
        help_text=gettext_lazy(
            "Rounds with a result always stay. Keep one that people have sat down to, too."
        ),
        widget=forms.RadioSelect,
        error_messages={
            "invalid_choice": gettext_lazy("That round has a result by now. Choose a later one.")
        },
    )

    def __init__(self, schedule: Schedule, data: QueryDict | None) -> None:
        super().__init__(schedule, data)
        beyond = len(schedule.rounds) + 1
        starts = [each.number for each in schedule.unplayed[:2]]
        field: Any = self.fields["first"]
        field.choices = [
            (0, _("Those after the round in hand, and any that seats someone who left")),
            *(
                (n, _("From round %(number)s, if it has not started") % {"number": n})
                for n in starts
            ),
            (beyond, _("None: only note who is here")),
        ]

    def save(self, by: Account | None) -> int:
        present = self.cleaned_data["players"]
        first: int = self.cleaned_data["first"] or self._first_to_redraw(set(present))
        services.redraw(self.schedule, present, first, by)
        return first

    def _first_to_redraw(self, present: set[Member]) -> int:
        """Keeps the current round, which is probably in play, unless one of its players left."""
        schedule = self.schedule
        short = [
            each.number
            for each in schedule.unplayed
            if any(not present.issuperset(table.members) for table in each.open_tables)
        ]
        return min([*short, (schedule.ahead or schedule.rounds[-1:])[0].number + 1])


class OutcomeForm(EditForm):
    outcome = forms.ChoiceField(
        label=gettext_lazy("What became of this table"), widget=forms.RadioSelect
    )

    def __init__(self, table: TableAssignment, data: QueryDict | None) -> None:
        """Offers its game, and the day's games that have any of its players."""
        stored = table.game_id if table.is_played else _DROPPED if table.is_dropped else _OPEN
        super().__init__(data, initial={"outcome": stored})
        self.table = table
        near = Q(day=table.in_round.day) | Q(game=table.game_id)
        games = list(Revision.objects.counted().filter(near, assignment=None).order_by("-game_id"))
        members = players_of(games)
        choices = {_OPEN: _("Not played yet"), _DROPPED: _("Dropped: it will have no result")}
        for game in games:
            seated = [members[pk] for pk in game.players]
            if game.game_id == stored or set(seated) & set(table.members):
                values = {"game": game.game_id, "names": " / ".join(m.label for m in seated)}
                choices[str(game.game_id)] = _("Game %(game)s: %(names)s") % values
        self.fields["outcome"].choices = choices  # type: ignore[attr-defined]

    def save(self, by: Account | None) -> None:
        outcome = self.cleaned_data["outcome"]
        if self.has_changed():
            set_outcome(self.table, parse_id(outcome), by, is_dropped=outcome == _DROPPED)
