"""How far a tournament has got: its entrants, its rounds, and who is still to be seated."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from club.base.text import fingerprint
from club.ledger.models import Submission
from club.members.changes import write_transaction
from club.seasons.draws import check_version, load_rounds
from club.seasons.models import Competition, Entrant, Round, TableAssignment, Team
from club.seasons.own_rounds import entrants_by_member
from club.seasons.selectors import teams_on
from club.seasons.services import reload_unfinished


class Progress:
    """Read once. People are known by the id of the member that they now are."""

    def __init__(self, tournament: Competition) -> None:
        self.tournament, self.seats = tournament, tournament.players
        self.entrants = entrants_by_member(tournament, fillers=True)
        self.cuts = list(tournament.cuts.all())
        self.rounds, self._members = load_rounds(tournament.own_rounds.all())

    @cached_property
    def teams(self) -> dict[int, Team]:
        return teams_on(self.tournament, self.tournament.first)

    @cached_property
    def players(self) -> list[int]:
        """The entrants who have not withdrawn, without the fillers."""
        return [pk for pk, e in self.entrants.items() if not (e.is_withdrawn or e.is_filler)]

    @cached_property
    def fillers(self) -> list[int]:
        """In the order in which they are called on: members before guests and the nameless."""
        ready = [e for e in self.entrants.values() if e.is_filler and not e.is_withdrawn]
        return [e.member.pk for e in sorted(ready, key=lambda e: (e.member.is_guest, e.pk))]

    @cached_property
    def groups(self) -> list[list[int]]:
        """Those who play the coming rounds, in groups that don't meet. The finalists are first."""
        stages = [len(self.cuts)]
        while stages[-1] and self.cuts[stages[-1] - 1].others_play_on:
            stages.append(stages[-1] - 1)
        return [[p for p in self.players if self.entrants[p].cuts_passed == n] for n in stages]

    @cached_property
    def to_seat(self) -> list[int]:
        return sorted(pk for group in self.groups for pk in group)

    @property
    def unchecked(self) -> list[Entrant]:
        return [self.entrants[pk] for pk in self.players if not self.entrants[pk].is_checked_in]

    @cached_property
    def played(self) -> int:
        """The number of the last round with a result, even one that still awaits approval."""
        waiting = Submission.objects.filter(decision=None).exclude(assignment=None)
        sent = set(waiting.values_list("assignment", flat=True))
        tables = (table for each in self.rounds for table in each.tables.all())
        return max((t.in_round.number for t in tables if t.is_played or t.pk in sent), default=0)

    @property
    def begun(self) -> int:
        """The number of the last round with a result, or whose clock was started."""
        return max([self.played, *(each.number for each in self.rounds if each.started_at)])

    @property
    def current(self) -> Round | None:
        """The round that is on or is next. An earlier one's late slip is the last thing left."""
        in_turn = self.rounds[max(self.begun - 1, 0) :] + self.rounds
        return next((each for each in in_turn if each.open_tables), None)

    @property
    def tables_out(self) -> list[TableAssignment]:
        """The tables with no result, in the rounds that have begun."""
        return [table for each in self.rounds[: self.begun] for table in each.open_tables]

    @property
    def takes_check_in(self) -> bool:
        """Whether people are still awaited at the desk."""
        is_used = self.tournament.uses_check_in or len(self.unchecked) < len(self.players)
        return is_used and bool(self.unchecked) and not self.begun

    @property
    def last_cut(self) -> int:
        """The number of the round that the last cut follows, or 0."""
        return self.cuts[-1].after if self.cuts else 0

    @property
    def is_outdated(self) -> bool:
        """Whether someone has come or left since the rounds that have not begun were drawn."""
        return any(map(self._is_outdated, self.rounds[self.begun :]))

    @property
    def version(self) -> str:
        """Changes whenever the seating does, or who is to be seated."""
        tables = [(t.pk, t.players) for each in self.rounds for t in each.tables.all()]
        state = [self.groups, self.fillers, tables, [cut.pk for cut in self.cuts], self.seats]
        return fingerprint(state)

    def drawn_for(self, drawn: Round) -> set[int]:
        return {self._members[pk].pk for pk in drawn.present}

    def unseated(self, drawn: Round) -> list[int]:
        """Those who could play in this round and have no table, such as a late arrival."""
        seated = set(drawn.plan.playing)
        return [pk for pk in self.to_seat if pk not in seated]

    def stages(self, players: Iterable[int]) -> set[int]:
        """How many cuts these players have passed. Those at one table have passed as many."""
        return {self.entrants[pk].cuts_passed for pk in players if pk in self.players}

    def open_seat(self, pk: int) -> TableAssignment | None:
        """The player's table in the last round that has begun, while it has no result."""
        tables = self.rounds[self.begun - 1].open_tables if self.begun else []
        return next((table for table in tables if pk in table.ids), None)

    def _is_outdated(self, drawn: Round) -> bool:
        if drawn.number <= self.last_cut:
            return False
        is_mixed = any(len(self.stages(table.ids)) > 1 for table in drawn.tables.all())
        away = set(drawn.plan.playing).difference(self.players, self.fillers)
        lacks_filler = any(pk in self.entrants and self.entrants[pk].is_filler for pk in away)
        return is_mixed or lacks_filler or self.drawn_for(drawn) != set(self.to_seat)


@contextmanager
def changing(tournament: Competition, version: str = "") -> Iterator[Progress]:
    """Takes the write lock and reads the tournament again. Refuses if it is not that `version`."""
    with write_transaction():
        now = Progress(reload_unfinished(tournament))
        if version:
            check_version(now.version, version)
        yield now
