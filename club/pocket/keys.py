"""How a phone names the club, its members and its rules, in a way that outlasts a restore.

A restore can give an id to someone else, and a name may be changed, hidden or erased. So a key is
the id with a digest of the moment at which the log says that it was added.
"""

import hashlib
import json
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from club.ledger.models import RuleSet, RuleVersion
from club.members.identity import club_id
from club.members.models import Change
from scoring import Rules
from scoring.shapes import tenths

# They move no result, and a phone shows no fees and scores no hands.
KEYS_LEFT_OUT = {"name", "fee", "top_fee", "play"}


def digest(value: object, length: int = 6) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:length]


def club_key() -> str:
    return digest(club_id(), 12)


def member_keys(ids: Iterable[int]) -> dict[int, str]:
    ids = list(ids)
    lines = Change.objects.filter(code="member.added", data__member__in=ids)
    added = dict(lines.values_list("data__member", "at"))
    return {pk: f"{pk}.{digest(pk in added and added[pk].timestamp())}" for pk in ids}


def rule_sets_by_key() -> dict[str, RuleSet]:
    firsts = RuleVersion.objects.filter(number=1).select_related("rule_set", "change")
    return {
        f"{each.rule_set_id}.{digest(each.change.at.timestamp())}": each.rule_set for each in firsts
    }


def phone_rules(rules: Rules) -> Any:
    """The rule as settle.js takes it, with its amounts in tenths."""
    return _in_tenths(rules.model_dump(exclude=KEYS_LEFT_OUT))


def _in_tenths(value: object) -> object:
    if isinstance(value, dict):
        return {key: _in_tenths(each) for key, each in value.items()}
    if isinstance(value, tuple):
        return [_in_tenths(each) for each in value]
    return tenths(value) if isinstance(value, Decimal) else value
