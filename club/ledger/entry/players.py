"""Looking up the members and the rule set that the entry form refers to by id."""

from django.utils.translation import gettext as _

from club.ledger.entry.form_data import GameFormData
from club.ledger.models import RuleSet
from club.ledger.rule_sets import default_rule_set
from club.members.access import ClubRequest
from club.members.models import Member
from club.members.names import as_seen
from club.members.roster import members_by_id


class FormPlayers:
    """The form's members and rule as they are now. It may predate a merge or a restore."""

    def __init__(self, request: ClubRequest, form_data: GameFormData) -> None:
        self.form_data = form_data
        # Since a restore, a number may be someone else's: it counts only with the same name.
        self._checks_names = form_data.epoch != str(request.club.epoch)
        found = members_by_id(column.member for column in form_data.columns if column.member)
        self.members: list[Member | None] = []
        self.names: list[str] = []
        for position, column in enumerate(form_data.columns, start=1):
            member = found.get(column.member or 0)
            name = as_seen(request, member).label if member else ""
            if self._checks_names and name != column.name:
                member, name = None, ""
            self.members.append(member)
            self.names.append(name or column.name or _("Player %(number)s") % {"number": position})
        rule_set = RuleSet.objects.filter(pk=form_data.rule_set).first()
        self._has_rule = rule_set and not (
            self._checks_names and rule_set.name != form_data.rule_name
        )
        self.rule_set = rule_set or default_rule_set()

    def problem(self, seated: list[int]) -> str:
        """Returns what must still be chosen for these columns to be a game, or ""."""
        if not self._has_rule:
            return _("The rule “%(name)s” is no longer there. Choose one.") % {
                "name": self.form_data.rule_name
            }
        members = [self.members[position] for position in seated]
        for position, member in zip(seated, members, strict=True):
            name = {"name": self.names[position]}
            if member is None and self.form_data.columns[position].member:
                return _("%(name)s is no longer among the members. Choose again.") % name
            if member and members.count(member) > 1:
                return _("%(name)s is in two seats.") % name
        return _("Choose the players.") if None in members else ""
