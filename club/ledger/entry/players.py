"""Who and what a slip's numbers stand for in the ledger as it is now."""

from django.utils.translation import gettext as _

from club.ledger.entry.form_data import GameFormData
from club.ledger.models import RuleSet
from club.ledger.rule_sets import default_rule_set
from club.members.access import ClubRequest
from club.members.models import Member
from club.members.names import as_seen
from club.members.roster import members_by_id


class FormPlayers:
    """A slip can wait on a device while members are merged, or a backup is restored."""

    def __init__(self, request: ClubRequest, slip: GameFormData) -> None:
        self.slip = slip
        # Since a restore, a number may be someone else's: it counts only with the same name.
        self._checks_names = slip.epoch != str(request.club.epoch)
        found = members_by_id(column.member for column in slip.columns if column.member)
        self.members: list[Member | None] = []
        self.names: list[str] = []
        for position, column in enumerate(slip.columns, start=1):
            member = found.get(column.member or 0)
            name = as_seen(request, member).label if member else ""
            if self._checks_names and name != column.name:
                member, name = None, ""
            self.members.append(member)
            self.names.append(name or column.name or _("Player %(number)s") % {"number": position})
        rule_set = RuleSet.objects.filter(pk=slip.rule_set).first()
        self._has_rule = rule_set and not (self._checks_names and rule_set.name != slip.rule_name)
        self.rule_set = rule_set or default_rule_set()

    def problem(self, seated: list[int]) -> str:
        """What has to be chosen before these columns can be a game. Empty if nothing has."""
        if not self._has_rule:
            return _("The rule “%(name)s” is no longer there. Choose one.") % {
                "name": self.slip.rule_name
            }
        members = [self.members[position] for position in seated]
        for position, member in zip(seated, members, strict=True):
            name = {"name": self.names[position]}
            if member is None and self.slip.columns[position].member:
                return _("%(name)s is no longer among the members. Choose again.") % name
            if member and members.count(member) > 1:
                return _("%(name)s is in two seats.") % name
        return _("Choose the players.") if None in members else ""
