"""The club's settings as forms. Their `cleaned_data` goes to `changes.change_settings`."""

import zoneinfo
from collections.abc import Iterable
from functools import cache
from typing import Any, cast

from django import forms
from django.conf import settings
from django.forms import model_to_dict
from django.http import QueryDict
from django.utils.dates import MONTHS
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from club.base.edit_form import EditForm
from club.base.forms import Form, WholeField
from club.base.text import check_name, match_key
from club.members import logo
from club.members.house_rules import ranking_labels, unused_measures
from club.members.models import LATEST_DAY_END, MAX_CLUB_NAME, MAX_MEASURE_KEY, Club

MAX_MIN_GAMES = 999


@cache
def _time_zones() -> list[tuple[str, str]]:
    names = sorted(name for name in zoneinfo.available_timezones() if "/" in name)
    return [(name, name.replace("_", " ")) for name in [*names, "UTC"]]


def _ranking_measures() -> list[tuple[str, str]]:
    return [(key, label) for key, label in ranking_labels().items() if len(key) <= MAX_MEASURE_KEY]


def _tie_break(label: Any) -> forms.ChoiceField:
    def choices() -> list[tuple[str, str]]:
        return [("", gettext("The rank is shared")), *_ranking_measures()]

    return forms.ChoiceField(label=label, choices=choices, required=False)


def _switch(label: Any, hint: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=hint, required=False)


class LongSelect(forms.Select):
    """For hundreds of choices. Django's own renders two templates for each."""

    template_name = "members/long_select.html"


class ClubForm(Form):
    name = forms.CharField(label=_("Name of the club"), max_length=MAX_CLUB_NAME)
    time_zone = forms.ChoiceField(
        label=_("Time zone"), choices=_time_zones, initial="Asia/Tokyo", widget=LongSelect
    )
    day_ends_at = forms.TypedChoiceField(
        label=_("A day ends at"),
        help_text=_("A game before this hour belongs to the evening before."),
        choices=[(hour, f"{hour}:00") for hour in range(LATEST_DAY_END + 1)],
        coerce=int,
        initial=6,
    )
    year_starts_in = forms.TypedChoiceField(
        label=_("The year begins in"),
        choices=MONTHS.items(),
        coerce=int,
        required=False,
        empty_value=1,  # type: ignore[arg-type]  # The stubs allow only text.
    )
    four_player = forms.BooleanField(
        label=_("We play four-player games"), required=False, initial=True
    )
    three_player = forms.BooleanField(label=_("We play three-player games"), required=False)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not match_key(name):
            raise forms.ValidationError(_("A name can't be empty."))
        with self.showing_refusal():
            check_name(name, "name", MAX_CLUB_NAME)
        return name

    def clean(self) -> None:
        if not (self.cleaned_data["four_player"] or self.cleaned_data["three_player"]):
            self.add_error("three_player", _("Choose four-player games, three-player or both."))


class SettingsForm(EditForm, ClubForm):
    rank_by = forms.ChoiceField(label=_("Rank members by"), choices=_ranking_measures)
    then_by = _tie_break(_("If equal"))
    and_then_by = _tie_break(_("If still equal"))
    min_games = WholeField(
        label=_("Minimum games for a month"),
        min_value=0,
        max_value=MAX_MIN_GAMES,
    )
    year_min_games = WholeField(
        label=_("Minimum games for a year"), min_value=0, max_value=MAX_MIN_GAMES
    )
    all_years = _switch(
        _("Apply to ended years too"),
        _("Their champions and awards may change. Otherwise they keep their dates and ranks."),
    )
    language = forms.ChoiceField(
        label=_("The club’s language"),
        help_text=_(
            "For the published site, and names such as “Guest 1”. "
            "Other pages follow each device’s own language."
        ),
        choices=settings.LANGUAGES,
    )
    has_seating = _switch(_("Seating"), _("Draws the tables for each round."))
    has_floor = _switch(_("A parlor’s floor"), _("Who sits at each table now, and who is waiting."))
    has_board = _switch(_("Board for a TV"), _("Results and standings on a screen in the room."))
    has_league = _switch(_("Run a league"), _("Seasons, teams and statistics."))
    has_tournaments = _switch(_("Tournaments"), _("From the entry list to the prize-giving."))
    has_rating = _switch(_("Show a rating"), _("A figure of strength that follows every game."))
    has_grades = _switch(_("Grades"), _("Kyu and dan, earned by places."))
    keeps_hands = _switch(
        _("Keep score hand by hand"), _("A phone on the table does the arithmetic.")
    )
    counts_yakitori = forms.BooleanField(label=_("Count yakitori"), required=False)
    counts_chips = forms.BooleanField(label=_("Count chips"), required=False)
    counts_chombo = forms.BooleanField(label=_("Count chombo"), required=False)

    def __init__(self, data: QueryDict | None, club: Club) -> None:
        super().__init__(data, initial=model_to_dict(club))
        unused = unused_measures() - {club.rank_by, club.then_by, club.and_then_by}
        unused -= set(club.counted_events)
        for name in ("rank_by", "then_by", "and_then_by"):
            field = cast(forms.ChoiceField, self.fields[name])
            choices = cast(Iterable[tuple[str, str]], field.choices)
            field.choices = [(key, label) for key, label in choices if key not in unused]

    def further_switches(self) -> list[forms.BoundField]:
        """Those that a circle seldom wants. The page folds them away while all are off."""
        names = ("has_league", "has_floor", "has_rating", "has_grades", "keeps_hands")
        return [self[name] for name in names]

    def uses_further_switches(self) -> bool:
        return any(field.value() for field in self.further_switches())


class LookForm(EditForm):
    logo = forms.FileField(
        label=_("Logo"),
        required=False,
        widget=forms.FileInput({"accept": "image/png,image/jpeg", "data-max-side": logo.MAX_SIDE}),
    )
    remove_logo = forms.BooleanField(label=_("Remove the logo"), required=False)
    colour = forms.ChoiceField(
        label=_("Colour"), choices=Club.Colour.choices, widget=forms.RadioSelect
    )
    large_print = forms.BooleanField(
        label=_("Large print for everyone"),
        help_text=_("Each phone can still change it, at the foot of any page."),
        required=False,
    )


class ViewingForm(EditForm):
    viewing = forms.ChoiceField(
        label=_("Who sees the standings"), choices=Club.Viewing.choices, widget=forms.RadioSelect
    )
    nicknames_only = forms.BooleanField(
        label=_("Show viewers only nicknames"),
        help_text=_(
            "Staff still see real names on their screens, the day sheet and workbooks. "
            "Other prints and pictures have nicknames."
        ),
        required=False,
    )
