"""Reading games, with their players, for pages and spreadsheets."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cache

from django.utils.translation import get_language, gettext, pgettext_lazy

from club.ledger.models import Revision
from club.ledger.totals import players_of
from club.members.models import Member
from scoring import Rules
from scoring.events import Event, EventCounts, count_events, events_under
from scoring.game import SEATS
from scoring.imbalance import CAUSE_LABELS, Cause, imbalance_causes

SEAT_NAMES = (
    pgettext_lazy("seat", "E"),
    pgettext_lazy("seat", "S"),
    pgettext_lazy("seat", "W"),
    pgettext_lazy("seat", "N"),
)


@dataclass(slots=True)  # Not frozen, which would slow down a workbook's thousands.
class SettledSeat:
    index: int
    member: Member
    points: int | None
    place: int
    result: int  # points
    marks: int  # tenths
    fee: int  # for this game
    day_rate: int | None  # see `fees.owed`
    events: EventCounts
    rules: Rules

    @property
    def wind(self) -> str:
        return str(SEAT_NAMES[self.index])

    @property
    def held(self) -> list[Event]:
        """The events that happened to this player, labelled in the viewer's language."""
        events = events_under(self.rules) if self.events else ()
        return [labelled(event) for event in events if event.key in self.events]

    @property
    def badges(self) -> list[tuple[Event, int]]:
        """Each with its count."""
        return [(each, self.events[each.key]) for each in self.held if each.shown_as == "badge"]


@dataclass(frozen=True)
class SettledGame:
    revision: Revision
    seats: list[SettledSeat]

    @property
    def rules(self) -> Rules:
        return self.revision.rule_version.rules

    @property
    def by_place(self) -> list[SettledSeat]:
        return sorted(self.seats, key=lambda seat: seat.place)

    @property
    def balance(self) -> int:
        """What the results add up to."""
        return sum(seat.result for seat in self.seats)

    @property
    def balance_causes(self) -> list[tuple[str, Cause]]:
        """What keeps the results or the marks from adding up to zero, each with its label."""
        causes = imbalance_causes(self.revision.played, self.rules, self.revision.settlement)
        return [(gettext(CAUSE_LABELS[cause.kind]), cause) for cause in causes]

    def seat(self, letter: str) -> SettledSeat:
        return self.seats[SEATS.index(letter)]

    def buster_of(self, seat: SettledSeat) -> SettledSeat | None:
        buster = self.revision.played.busted_by.get(SEATS[seat.index])
        return self.seat(buster) if buster else None


def labelled(event: Event) -> Event:
    """With its labels in the viewer's language."""
    return event if event.is_own else _translated(event, get_language())


@cache
def _translated(event: Event, _language: str) -> Event:
    return replace(event, label=gettext(event.label), plural=gettext(event.heading))


def games_between(first: date, last: date) -> list[SettledGame]:
    """The games that count, in the order of play."""
    return settled(Revision.objects.counted().filter(day__range=(first, last)).in_play_order())


def settled(revisions: Iterable[Revision]) -> list[SettledGame]:
    revisions = list(revisions)
    members = players_of(revisions)
    return [SettledGame(revision, _seats(revision, members)) for revision in revisions]


def _seats(revision: Revision, members: dict[int, Member]) -> list[SettledSeat]:
    played, settlement = revision.played, revision.settlement
    events, rules = count_events(played, settlement), revision.rule_version.rules
    charges = revision.charges if revision.own_charges else None
    return [
        SettledSeat(
            index=index,
            member=members[player],
            points=played.points[index] if played.points else None,
            place=settlement.places[index],
            result=settlement.results[index],
            marks=settlement.marks[index],
            fee=settlement.fees[index],
            day_rate=charges.day_rate(played, index) if charges else None,
            events=events[index],
            rules=rules,
        )
        for index, player in enumerate(revision.players)
    ]
