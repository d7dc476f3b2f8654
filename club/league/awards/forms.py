"""Choosing awards: a tick for each, with its name and its terms folded away."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from club.base.edit_form import EditForm
from club.base.forms import WholeField
from club.league.awards.prizes import name_of
from club.league.models import MAX_AWARD_NAME, Award
from club.ledger.house_events import house_events
from club.ledger.models import RuleVersion
from club.members.models import Club, Group
from scoring.standings.award_kinds import (
    EVERY_NTH,
    KINDS,
    RANK,
    USUAL_KINDS,
    AwardKind,
    event_kind,
    kinds_under,
)
from scoring.standings.awards import EVERYONE

_MOST_PLACES, _MOST_GAMES, _LONGEST_RUN = 10, 9999, 100
_TERMS = ("name", "kind", "run", "places", "min_games")


@dataclass(frozen=True)
class AwardChoice:
    tick: forms.BoundField
    terms: list[forms.BoundField]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.terms)


class AwardsForm(EditForm):
    use_required_attribute = False  # A browser can't point at a field that is folded away.

    def __init__(
        self, data: Mapping[str, Any] | None, awards: Sequence[Award], rule_sets: Q, club: Club
    ) -> None:
        """Offers what suits the rules that `rule_sets` filters, and whatever is chosen already."""
        super().__init__(data)
        rules = [version.rules for version in RuleVersion.objects.filter(rule_sets)]
        own = [event_kind(event.count_key) for event in house_events(rule_sets)]
        kinds = [*kinds_under(rules, club.counted_events), *own]
        chosen = {_key_of(award): award for award in awards}
        of_groups = [Award(kind=RANK, group=group) for group in Group.objects.all()]
        self.offered = {_key_of(x): x for x in (*map(Award.of_kind, kinds), *of_groups)} | chosen
        self.usual = {*USUAL_KINDS, *chosen, *map(_key_of, of_groups), *(x.key for x in own)}
        for key, award in self.offered.items():
            self.fields[key] = forms.BooleanField(
                label=name_of(award),
                help_text=_(award.terms.of_kind.about),
                initial=key in chosen,
                required=False,
            )
            for name, field in _term_fields(award, kinds):
                field.initial = getattr(award, name)
                self.fields[f"{key}-{name}"] = field

    def usual_choices(self) -> list[AwardChoice]:
        return [self._choice(key) for key in self.offered if key in self.usual]

    def other_choices(self) -> list[AwardChoice]:
        return [self._choice(key) for key in self.offered if key not in self.usual]

    def clean(self) -> None:
        """What is typed under an award that is not ticked is out of sight, and can't be wrong."""
        for key in self.offered:
            if not self.cleaned_data.get(key):
                for name in _TERMS:
                    self.errors.pop(f"{key}-{name}", None)

    def awards(self) -> list[Award]:
        """The ticked ones, not yet saved."""
        ticked = {key: _usual(x) for key, x in self.offered.items() if self.cleaned_data[key]}
        for key, award in ticked.items():
            for name in _TERMS:
                if (typed := self.cleaned_data.get(f"{key}-{name}")) is not None:
                    setattr(award, name, typed)
        return list(ticked.values())

    def _choice(self, key: str) -> AwardChoice:
        names = (f"{key}-{name}" for name in _TERMS)
        return AwardChoice(self[key], [self[name] for name in names if name in self.fields])


def _key_of(award: Award) -> str:
    """A list has one award of each kind, and one for each group."""
    return f"group{award.group_id}" if award.group_id else award.kind


def _usual(award: Award) -> Award:
    """A new one like it, with the usual name and terms."""
    return (
        Award(kind=RANK, group=award.group) if award.group else Award.of_kind(award.terms.of_kind)
    )


def _term_fields(award: Award, kinds: Sequence[AwardKind]) -> Iterator[tuple[str, forms.Field]]:
    kind = award.terms.of_kind
    name = forms.CharField(label=_("Name of the award"), max_length=MAX_AWARD_NAME, required=False)
    name.widget.attrs["placeholder"] = name_of(_usual(award))
    yield "name", name
    if award.group:
        yield "kind", _kind_field([KINDS[RANK], kind, *kinds])
    if kind.run:
        label = _("Every how many places") if kind.key == EVERY_NTH else _("Games in a row")
        yield "run", WholeField(label=label, min_value=2, max_value=_LONGEST_RUN, required=False)
    if kind.places is not None:
        yield "places", _places_field(kind)
    least = WholeField(label=_("Games needed"), min_value=0, max_value=_MOST_GAMES, required=False)
    least.widget.attrs["placeholder"] = _("Automatic") if kind.is_mean else "0"
    if kind.is_mean:
        least.help_text = _("If empty, a third of what a regular plays, or what a rank needs.")
    yield "min_games", least


def _kind_field(kinds: Sequence[AwardKind]) -> forms.Field:
    plain = (kind for kind in kinds if kind.places == 1 and not kind.run)
    choices = {kind.key: name_of(Award.of_kind(kind)) for kind in plain}
    return forms.TypedChoiceField(
        label=_("What decides it"), choices=choices.items(), empty_value=None, required=False
    )


def _places_field(kind: AwardKind) -> forms.Field:
    choices = [
        (n, ngettext("The best", "The best %(count)s", n) % {"count": n})
        for n in range(1, _MOST_PLACES + 1)
    ]
    if kind.unit == "times":
        choices.append((EVERYONE, _("Everyone with one or more")))
    return forms.TypedChoiceField(
        label=_("Who gets it"), choices=choices, coerce=int, empty_value=None, required=False
    )
