"""Certificates: one for each holder of a top rank or an award."""

from collections.abc import Iterable, Iterator
from datetime import date
from itertools import takewhile
from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, ngettext, pgettext

from club.base.forms import DayField, Form
from club.league.awards.prizes import Prize
from club.league.standings import StandingsTable, sample_rows
from scoring.standings.award_kinds import ATTENDANCE, BOOBY, EVERY_NTH
from scoring.standings.rows import SUMS

USUAL_RANKS, MOST_RANKS = 3, 10
# Japanese certificates have no punctuation, so their wording breaks its own lines.
_FOR_A_RANK = gettext_noop(
    "is honoured for the result named above,\nachieved in %(occasion)s,\n"
    "and is presented with this certificate."
)
_FOR_A_TEAM = gettext_noop(
    "is honoured for the result named above,\nachieved together in %(occasion)s,\n"
    "and is presented with this certificate."
)
_FOR_PERSEVERING = gettext_noop(
    "is honoured for playing on in good spirit\nthroughout %(occasion)s,\n"
    "and is presented with this certificate."
)
_BY_KIND = {
    ATTENDANCE: gettext_noop(
        "is honoured for taking part on every day of play\nin %(occasion)s,\n"
        "and is presented with this certificate."
    ),
    **dict.fromkeys((BOOBY, EVERY_NTH, "yakitori", "busts"), _FOR_PERSEVERING),
}


class Certificate(NamedTuple):
    title: str
    name: str
    figure: str
    wording: str


class CertificateOptions(Form):
    """The query string of the page. Nothing of it is stored."""

    ranks = forms.TypedChoiceField(label=gettext_lazy("Top ranks"), coerce=int, required=False)
    dated = DayField(label=gettext_lazy("Date on the certificates"), required=False)
    signed = forms.CharField(
        label=gettext_lazy("Presented by"),
        help_text=gettext_lazy(
            "Such as “President Taro Yamada”. It stands under the house’s name."
        ),
        max_length=30,
        required=False,
    )
    plain = forms.BooleanField(
        label=gettext_lazy("No border, for bought certificate paper"), required=False
    )

    def __init__(self, query: dict[str, str], today: date) -> None:
        self.usual = {"ranks": USUAL_RANKS, "dated": today}
        super().__init__(self.usual | query)
        self.fields["ranks"].choices = [  # type: ignore[attr-defined]
            (
                n,
                ngettext("The best", "The best %(count)s", n) % {"count": n}
                if n
                else _("No ranks"),
            )
            for n in range(MOST_RANKS + 1)
        ]

    @property
    def chosen(self) -> dict[str, Any]:
        """The usual value stands in for one that is missing or wrong."""
        self.is_valid()
        return self.usual | {k: v for k, v in self.cleaned_data.items() if v not in (None, "")}


def for_ranks(
    table: StandingsTable, ranks: int, occasion: str, *, of_teams: bool = False
) -> Iterator[Certificate]:
    names = {1: _("Champion"), 2: pgettext("on a certificate", "Runner-up")}
    wording = _(_FOR_A_TEAM if of_teams else _FOR_A_RANK) % {"occasion": occasion}
    label = "" if table.ranking.key in SUMS else f"{table.ranking.label} "
    was_played = any(row.tally.has_played for row in sample_rows(table.lines))
    for line in takewhile(lambda x: x.rank and x.rank <= ranks, table.lines if was_played else ()):
        usual = pgettext("on a certificate", "Rank %(rank)s") % {"rank": line.rank}
        title = names.get(line.rank or 0, usual)
        title = _("Teams: %(rank)s") % {"rank": title} if of_teams else title
        yield Certificate(title, line.name, label + table.ranking.text(line.row), wording)


def for_prizes(prizes: Iterable[Prize], occasion: str) -> Iterator[Certificate | None]:
    """None keeps the place of each holder who was left out."""
    for prize in prizes:
        wording = _(_BY_KIND.get(prize.kind, _FOR_A_RANK)) % {"occasion": occasion}
        for holder in prize.holders:
            yield Certificate(prize.title, holder.name, prize.figure, wording)
        yield from [None] * prize.later_holders
