"""What the house's rules and games have ever used, so that a page can leave out the rest.

The ledger's models are looked up by name, since it is an app above this one.
"""

from datetime import date

from django.apps import apps
from django.utils.translation import gettext

from club.members.models import Member, entries_of
from scoring import Rules
from scoring.standings.measures import RANKING_MEASURES


def _all_rules() -> list[Rules]:
    versions = apps.get_model("ledger", "RuleVersion").objects.order_by("pk")
    return [version.rules for version in versions]


def has_games() -> bool:
    return bool(apps.get_model("ledger", "Game").objects.exists())


def has_results_before(day: date, member: Member | None = None) -> bool:
    """Whether the house, or one member, has a game or a past total before this day."""
    games = apps.get_model("ledger", "Result").objects.filter(day__lt=day)
    totals = apps.get_model("ledger", "PastTotal").objects.filter(first__lt=day, voided=None)
    if member:
        games, totals = games.filter(member=member), totals.filter(member__in=entries_of(member.pk))
    return bool(games.exists() or totals.exists())


def has_several() -> bool:
    """Whether there is a second rule, or a second version of one."""
    return len(_all_rules()) > 1


def charges_fees() -> bool:
    bills = apps.get_model("ledger", "Evening").objects.filter(bill__gt=0)
    return any(rules.charges_fees for rules in _all_rules()) or bills.exists() or has_rates()


def has_rates() -> bool:
    """Whether the house has ever set a day rate or a group's rate."""
    return bool(apps.get_model("ledger", "RateList").objects.exists())


def ranking_labels() -> dict[str, str]:
    """What a club or a season can rank by: the usual measures, then the house's own events."""
    usual = {key: gettext(measure.label) for key, measure in RANKING_MEASURES.items()}
    return usual | {event.count_key: event.name for rules in _all_rules() for event in rules.events}


def unused_measures() -> set[str]:
    """The keys of the measures that no rule gives a value. Nothing, before there is a rule."""
    every = _all_rules()
    used = {
        "marks": any(rules.counts_marks for rules in every),
        "yakitori": any(rules.yakitori for rules in every),
        "chips": any(rules.chip_value for rules in every),
        "busts": any(rules.bust != "never" for rules in every),
    }
    return {key for key, is_used in used.items() if every and not is_used}
