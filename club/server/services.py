"""Setting a club up: its settings, its owner and its first rules, all or nothing."""

from collections.abc import Sequence
from datetime import date

from django.utils.translation import gettext_noop

from club.base.text import match_key
from club.ledger.models import RuleSet
from club.ledger.rule_sets import add_rule_set, add_version, make_default
from club.members.accounts import add_account, has_owner
from club.members.changes import change_settings, write_transaction
from club.members.models import Account, Club
from club.members.viewers import change_viewing
from scoring import Refusal, Rules


def set_up_club(
    username: str, password: str, rules: Sequence[Rules], **club_settings: object
) -> Account:
    """Sets the club up, with the first of `rules` as its default. Returns the owner."""
    with write_transaction():
        if has_owner():
            raise Refusal("already_set_up", gettext_noop("This club has already been set up."))
        owner = add_account(username, password, Account.Role.OWNER, None)
        club = change_settings(owner, **club_settings)
        # An earlier version may have made the club's row, with its own default.
        change_viewing(owner, viewing=Club.Viewing.LINK, nicknames_only=club.nicknames_only)
        rule_sets = [_own_copy(one, club.today(), owner) for one in rules]
        make_default(rule_sets[0], owner)
    return owner


def _own_copy(rules: Rules, today: date, owner: Account) -> RuleSet:
    """Adds the rule set, or a version of one that `record` made, whose games stay as settled."""
    existing = RuleSet.objects.filter(key=match_key(rules.name)).first()
    if existing is None:
        return add_rule_set(rules, owner)
    if existing.players != rules.players:
        return _own_copy(rules.changed(name=f"{rules.name} ({rules.players})"), today, owner)
    if existing.version_on(today).rules != rules:
        add_version(existing, rules, today, owner)
    return existing
