"""The first-run page: several forms that are shown, checked and saved as one."""

from pathlib import Path
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import get_language, gettext, gettext_noop
from django.utils.translation import gettext_lazy as _

from club.backups.forms import PlaceForm
from club.base.forms import Form
from club.members.forms.accounts import NewAccountForm
from club.members.forms.settings import ClubForm
from club.members.models import Account
from club.rulebook.forms.rules import FLOATERS, RuleForm
from club.rulebook.starting_points import subtitle
from club.rulebook.wording import describe
from club.server.kinds_of_place import KINDS_OF_PLACE
from club.server.services import set_up_club
from scoring import Refusal, Rules, preset
from scoring.presets import PRESETS

_TITLES = {4: _("Rule for four players"), 3: _("Rule for three players")}
_RULE_NAMES = {4: gettext_noop("House rules"), 3: gettext_noop("House rules, three players")}


class PhonesForm(Form):
    phones = forms.ChoiceField(
        label=_("Use it from phones in the room?"),
        help_text=_("With yes, members scan a poster to see the standings. Others can’t."),
        choices=[("yes", _("Yes, from phones too")), ("no", _("No, on this PC only"))],
        widget=forms.RadioSelect,
        error_messages={"required": _("Choose yes or no.")},
    )


class KindForm(Form):
    place = forms.ChoiceField(
        label=_("What kind of place is this?"),
        choices=[(key, key) for key in KINDS_OF_PLACE],
        initial="circle",
    )
    large_print = forms.BooleanField(label=_("Large print for everyone"), required=False)

    kinds = KINDS_OF_PLACE

    @property
    def settings(self) -> dict[str, Any]:
        switches = dict.fromkeys(KINDS_OF_PLACE[self.cleaned_data["place"]].switches, True)
        return switches | {"large_print": self.cleaned_data["large_print"]}


class Offer(NamedTuple):
    key: str
    title: str
    summary: list[str]  # a line may break only between these parts
    assumed: list[tuple[str, str]]  # labels and values
    form: RuleForm


class PresetForm(Form):
    """The presets for one number of players. Each keeps what was typed for it."""

    def __init__(self, data: QueryDict | None, players: int) -> None:
        super().__init__(data, prefix=f"rule{players}")
        self.players, self.title = players, _TITLES[players]
        self.offers = {key: _offer(key, data) for key in PRESETS if preset(key).players == players}
        first = next(key for key in self.offers if PRESETS[key].featured)
        self.fields["preset"] = forms.ChoiceField(
            choices=[(key, key) for key in self.offers], initial=first
        )

    def is_valid(self) -> bool:
        return super().is_valid() and self._chosen().is_valid()

    def own_rules(self) -> Rules:
        return self._chosen().rules.changed(name=gettext(_RULE_NAMES[self.players]))

    def _chosen(self) -> RuleForm:
        return self.offers[self.cleaned_data["preset"]].form


class Setup:
    def __init__(self, data: QueryDict | None) -> None:
        self.place = KindForm(data)
        self.club = ClubForm(data)
        self.account = NewAccountForm(data)
        self.kinds = [PresetForm(data, 4), PresetForm(data, 3)]
        self.phones = PhonesForm(data)
        self.backups = PlaceForm(data)

    @property
    def second_place(self) -> Path | None:
        place = self.backups.cleaned_data["second_place"]
        return Path(place) if place else None

    @property
    def has_folded_fault(self) -> bool:
        return bool(self.club.errors.keys() - {"name"})

    @property
    def wants_phones(self) -> bool:
        return bool(self.phones["phones"].data == "yes")

    def save(self) -> Account | None:
        """The new owner, or None with each cause beside its field."""
        is_played = {4: self.club["four_player"].data, 3: self.club["three_player"].data}
        kinds = [kind for kind in self.kinds if is_played[kind.players]]
        asked = (self.place, self.club, self.account, self.phones, self.backups, *kinds)
        if not all(form.is_valid() for form in asked):
            return None
        try:
            return set_up_club(
                rules=[kind.own_rules() for kind in kinds],
                language=get_language(),
                open_to_room=self.wants_phones,
                **self.place.settings,
                **self.account.cleaned_data,
                **self.club.cleaned_data,
            )
        except Refusal as refusal:
            self.account.refuse(refusal)
            return None


def _offer(key: str, data: QueryDict | None) -> Offer:
    about, rules = PRESETS[key], preset(key)
    # Houses that count in marks often pay a lone floater more.
    floaters = [FLOATERS] if rules.counts_marks else []
    form = RuleForm(data, base=rules, only=[*about.assumed, *floaters], prefix=key)
    labels = {str(form[name].label) for name in about.assumed}
    assumed = [(label, value) for label, value in describe(rules) if label in labels]
    return Offer(key, gettext(about.title), subtitle(rules), assumed, form)
