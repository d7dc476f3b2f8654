"""Groups' rates and day rates, and the rate that each seat of a game is charged at."""

from collections.abc import Mapping
from datetime import date
from functools import cached_property

from club.ledger.models import RateList, Revision, RuleVersion
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Member
from club.members.status import as_on_day
from scoring.fees import Charges, Rate

# By the ids of a group and a rule set. No group means everyone, and no rule set a day rate.
Rates = dict[tuple[int | None, int | None], int]


def rates_in(listed: RateList) -> Rates:
    return {(each["group"], each["rule_set"]): each["amount"] for each in listed.rates}


class RateHistory:
    """Reads the house's rates once, for any number of games."""

    @cached_property
    def _latest_first(self) -> list[tuple[date, Rates]]:
        return [(each.since, rates_in(each)) for each in RateList.objects.order_by("-since")]

    def on(self, day: date) -> Rates:
        return next((rates for since, rates in self._latest_first if since <= day), {})

    def may_charge(self, version: RuleVersion, day: date, kept: Revision | None = None) -> bool:
        """Whether a game can have a fee to waive. `kept` is the revision that it corrects."""
        return bool(version.rules.charges_fees or (kept and kept.own_charges) or self.on(day))

    def rate_of(self, member: Member, game: Revision) -> Rate:
        """By the rates of the game's day, and the group that the member was in on that day."""
        version = game.rule_version
        if rates := self.on(game.day):
            group = as_on_day(member, game.day).group_id
            for key in ((group, None), (group, version.rule_set_id), (None, None)):
                if key in rates:
                    return Rate(rates[key], is_for_day=key[1] is None)
        return Rate(version.rules.fee)

    def day_rate_of(self, member: Member, day: date) -> int | None:
        """None if their group pays by the game under any rule, since that rate would come first."""
        rates, group = self.on(day), as_on_day(member, day).group_id
        has_own = any(each == group for each, _rule_set in rates)
        return rates.get((group if has_own else None, None))

    def charges(
        self, game: Revision, members: Mapping[int, Member], kept: Revision | None = None
    ) -> Charges:
        """Whoever stays in a corrected game is charged as they were, unless its rule changes."""
        before, top_fee = {}, game.rule_version.rules.top_fee
        if kept and kept.rule_version_id == game.rule_version_id:
            rates, top_fee = kept.charges
            before = {members[pk]: rate for pk, rate in zip(kept.players, rates, strict=True)}
        seated = (members[pk] for pk in game.players)
        return Charges(tuple(before.get(x) or self.rate_of(x, game) for x in seated), top_fee)


def set_rates(since: date, rates: Rates, by: Account | None) -> None:
    """They take the place of any that begin on that day or later."""
    with write_transaction():
        later = RateList.objects.filter(since__gt=since)
        if rates == RateHistory().on(since) and not later.exists():
            return
        later.delete()
        listed = [
            {"group": group, "rule_set": rule_set, "amount": amount}
            for (group, rule_set), amount in rates.items()
        ]
        RateList.objects.update_or_create(since=since, defaults={"rates": listed})
        log_change("rules.rates_set", by, day=str(since))
