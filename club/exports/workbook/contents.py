"""Which sheets a workbook has after its summary, and whether it is for members."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from django.utils.translation import gettext_lazy as _

from club.members.models import Group

# The keys are those of `--sheets`, in the order of the workbook.
SHEETS = {
    "standings": _("Standings"),
    "chart": _("Chart"),
    "games": _("Every game"),
    "days": _("By day"),
    "events": _("Events"),
    "fees": _("Table fees"),
    "adjustments": _("Adjustments"),
    "rules": _("Rules"),
    "awards": _("Awards"),
    "season": _("The season’s rosters, balance and settings"),
}
USUAL = ("standings",)
FOR_MEMBERS = frozenset({"standings", "chart", "games", "days", "events", "awards"})
OF_A_GROUP = frozenset({"standings", "chart", "awards"})  # The others are about everyone.
NOT_OF_A_SEASON = frozenset({"chart", "days", "fees"})
OF_GAMES = frozenset({"games", "days", "events", "fees", "rules", "season"})


@dataclass(frozen=True)
class Contents:
    sheets: frozenset[str] = frozenset(SHEETS)
    for_members: bool = False  # no fees, notes or reasons, and the names that viewers see
    group: Group | None = None

    @classmethod
    def of(
        cls, sheets: Iterable[str], for_members: bool = False, group: Group | None = None
    ) -> Self:
        """Leaves out unknown sheets, and for members those that are the staff's."""
        offered = OF_A_GROUP if group else FOR_MEMBERS if for_members else SHEETS
        return cls(frozenset(sheets).intersection(offered), for_members, group)

    @property
    def is_everything(self) -> bool:
        """Programs read that one, so its standings keep the columns that nobody has any of."""
        return self.sheets == frozenset(SHEETS)


EVERYTHING = Contents()
