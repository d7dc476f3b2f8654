"""A tournament's penalties as its pages list them, and the form that gives one."""

from decimal import Decimal
from functools import partial
from typing import NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.base.forms import Form
from club.base.pt_or_points import MeantField, ask_if_unclear
from club.ledger.forms.common import amount_field, reason_field
from club.ledger.models import Adjustment
from club.members.access import ClubRequest
from club.members.models import Account, Member
from club.members.names import as_seen
from club.seasons.models import Competition, round_names
from club.seasons.own_rounds import entrants_by_member, own_penalties, round_of_games
from club.tournaments.services.penalties import give_penalty
from scoring.figures import STEP
from scoring.shapes import tenths
from scoring.standings import TotalAndMarks


class PenaltyLine(NamedTuple):
    penalty: Adjustment
    member: Member
    round: str
    reason: str


def penalty_lines(request: ClubRequest, tournament: Competition) -> list[PenaltyLine]:
    """Viewers get none of a hidden round, and no reasons where they may not read names."""
    listed = own_penalties(tournament).select_related("member__merged_into", "change")
    if (after := tournament.last_shown_round(request.is_staff)) is not None:
        listed = listed.filter(round__lte=after)
    may_read = request.is_staff or not request.club.nicknames_only
    shown, names = partial(as_seen, request), round_names(tournament)
    return [
        PenaltyLine(x, shown(x.member.current), names[x.round or 1], x.change.reason * may_read)
        for x in listed
    ]


class PenaltyForm(Form):
    member = forms.TypedChoiceField(label=_("Entrant"), coerce=int)
    round = forms.TypedChoiceField(label=_("Round"), coerce=int)
    total = amount_field(label=_("Penalty in pt"), help_text=_("20 and ▲20 both take 20 pt off."))
    meant = MeantField()
    marks = amount_field(label=_("Marks"), marks=True)
    is_bonus = forms.BooleanField(label=_("Add it instead, as a bonus"), required=False)
    reason = reason_field(required=True)

    def __init__(self, data: QueryDict | None, tournament: Competition) -> None:
        super().__init__(data)
        self.tournament, self.entrants = tournament, entrants_by_member(tournament)
        names = [
            (pk, f"{e.number or ''} {e.member.label}".strip()) for pk, e in self.entrants.items()
        ]
        rounds, called = (
            range(1, max(tournament.own_rounds.count(), 1) + 1),
            round_names(tournament),
        )
        self.fields["member"].choices = [("", gettext("Choose")), *names]  # type: ignore[attr-defined]
        self.fields["round"].choices = [(n, called[n]) for n in rounds]  # type: ignore[attr-defined]
        self.fields["round"].initial = max(round_of_games(tournament).values(), default=1)
        self.fields["reason"].help_text = gettext("Everyone who sees the standings can read it.")
        if not tournament.rule_set.version_on(tournament.first).rules.counts_marks:
            del self.fields["marks"]
        ask_if_unclear(self, "total")

    def save(self, by: Account | None) -> None:
        data = self.cleaned_data
        typed = (data.get("meant", data["total"]), data.get("marks"))
        total, marks = (tenths(abs(each or Decimal(0))) for each in typed)
        sign = 1 if data["is_bonus"] else -1
        amount = TotalAndMarks(sign * total * STEP, sign * marks)
        member = self.entrants[data["member"]].member
        give_penalty(self.tournament, member, data["round"], amount, by, data["reason"])
