"""Awards with their winners, in words: for pages, posters, workbooks and certificates."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from club.base.figures import trimmed
from club.league.models import Award
from club.league.standings import NamedStandingsRow, lines_of
from club.ledger.house_events import house_events
from scoring.standings.award_kinds import KINDS, RANK, AwardKind
from scoring.standings.awards import Contest, Placing
from scoring.standings.measures import Exact

MOST_ON_A_PAGE = 40  # of one award, as a crowd has thousands of lucky places


@dataclass(frozen=True)
class Prize:
    """One place of one award, and all who share it."""

    award: str
    holders: Sequence[NamedStandingsRow]
    figure: str
    kind: str
    place: int = 0  # 0 unless the award has several places
    min_games: int = 0
    later_holders: int = 0  # of the award's further prizes, where those are left out

    @property
    def title(self) -> str:
        return _with_place(self.award, self.place)

    @property
    def winners(self) -> str:
        return " / ".join(holder.name for holder in self.holders)


def prizes_in(
    contest: Contest, awards: Iterable[Award], lines: Sequence[NamedStandingsRow]
) -> list[Prize]:
    """Decides these awards. One that nobody wins is left out."""
    decided = ((x, contest.placings(x.terms), contest.minimum(x.terms)) for x in awards)
    return [prize for each in decided for prize in prizes_of_award(*each, lines)]


def prizes_of_award(
    award: Award, placings: Sequence[Placing], minimum: int, lines: Sequence[NamedStandingsRow]
) -> list[Prize]:
    winners = lines_of(lines, (who for placing in placings for who in placing.winners))
    return [prize_for(award, placing, winners, minimum) for placing in placings]


def prize_for(
    award: Award, placing: Placing, lines: Mapping[int, NamedStandingsRow], min_games: int = 0
) -> Prize:
    holders = {lines[who].row.who: lines[who] for who in placing.winners}  # Two may have merged.
    return Prize(
        name_of(award),
        sorted(holders.values(), key=lambda line: line.sort_name),
        figure_of(award.terms.of_kind, placing.value),
        award.kind,
        placing.place if award.places > 1 else 0,
        min_games,
    )


def name_of(award: Award) -> str:
    """The owner's name for it, or else the usual one."""
    if award.name:
        return award.name
    if award.group:
        names = {"group": award.group.name, "award": name_of(Award(kind=award.kind, run=award.run))}
        return (_("%(group)s award") if award.kind == RANK else _("%(award)s (%(group)s)")) % names
    if kind := KINDS.get(award.kind):
        return _(kind.title) % {"games": award.run}
    events = {event.count_key: event.name for event in house_events(Q())}
    return _("%(event)s award") % {"event": events.get(award.kind, award.kind)}


def title_of(award: Award, place: int) -> str:
    return _with_place(name_of(award), place if award.places > 1 else 0)


def _with_place(name: str, place: int) -> str:
    return _("%(award)s: No. %(place)s") % {"award": name, "place": place} if place else name


def figure_of(kind: AwardKind, value: Exact) -> str:
    count = int(value)
    wordings = {
        "times": ngettext("%(count)s time", "%(count)s times", count),
        "games": ngettext("%(count)s game", "%(count)s games", count),
        "days": ngettext("%(count)s day", "All %(count)s days", count),
        "tops": _("%(count)s tops in a row"),
        "rank": _("Rank %(count)s"),
        "overall": _("Rank %(count)s overall"),
    }
    text = trimmed(kind.style.text(value if kind.is_mean else count))
    return wordings[kind.unit] % {"count": text} if kind.unit else text
