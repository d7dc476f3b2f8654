"""Finding twins: two entries that are probably the same game."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import date, timedelta
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from django.utils.translation import gettext_noop

from club.base.dates import DAY, show_time
from club.base.templatetags.jancho import short_day
from club.base.text import error_message
from club.ledger.models import Result, Revision, Submission
from club.members.models import Member
from club.members.roster import members_by_id
from scoring import Game, Refusal, Settlement
from scoring.settlement import final_points

# One entry may fall after the day's end, or be typed up from paper under the next day.
_NEAR = timedelta(days=1)
_SAME_SITTING = 600  # seconds, in which no game can be played


class SeatScore(NamedTuple):
    points: int | None
    result: int
    place: int


class GameOutcome(NamedTuple):
    """As much of a game as shows whether another is the same one."""

    game: int | None  # None for one that is not recorded
    day: date
    time: int | None
    scores: dict[int, SeatScore]  # by member
    by_places: bool = False  # its rule counts no points
    assignment: int | None = None  # a tournament's table
    stays_out: bool = False

    @property
    def may_be_hidden(self) -> bool:
        """Players are not told of such a twin, or they could try out guesses at its scores."""
        return self.stays_out or bool(self.assignment and not self.game)

    def is_like(self, other: "GameOutcome") -> bool:
        if self.assignment and other.assignment and self.assignment != other.assignment:
            return False  # The same four have met again in another round.
        if abs(self.day - other.day) > _NEAR or self.scores.keys() != other.scores.keys():
            return False
        pairs = [(score, other.scores[member]) for member, score in self.scores.items()]
        if any(None in (ours.points, theirs.points) for ours, theirs in pairs):
            if (self.by_places or other.by_places) and not self.is_at_once_with(other):
                return False  # The same four finish in the same order every few games.
            return all(ours.result == theirs.result for ours, theirs in pairs)
        differing = [(ours, theirs) for ours, theirs in pairs if ours.points != theirs.points]
        # Sticks may be typed into the tops' points in one, and left on the table in the other.
        return len(differing) <= 1 or (
            all(1 in (ours.place, theirs.place) for ours, theirs in differing)
            and len({(ours.points or 0) > (theirs.points or 0) for ours, theirs in differing}) == 1
        )

    def is_at_once_with(self, other: "GameOutcome") -> bool:
        if self.time is None or other.time is None:
            return False
        return abs((self.day - other.day).days * DAY + self.time - other.time) <= _SAME_SITTING


def outcome_of(revision: Revision, members: Mapping[int, Member]) -> GameOutcome:
    players = [members[pk].pk for pk in revision.players]
    scores = scores_by_member(players, revision.played, revision.settlement)
    by_places = not revision.rule_version.rules.count_points
    when = revision.day, revision.time
    return GameOutcome(revision.game_id, *when, scores, by_places, revision.assignment)


def scores_by_member(
    players: Sequence[int], game: Game, settlement: Settlement
) -> dict[int, SeatScore]:
    scores = map(SeatScore, final_points(game, settlement), settlement.results, settlement.places)
    return dict(zip(players, scores, strict=True))


class TwinQuestion(NamedTuple):
    """What a page says about a twin."""

    sentence: str
    game: int | None  # None where it is waiting for approval

    @classmethod
    def of(cls, refusal: Refusal) -> "TwinQuestion":
        game = refusal.values["game"]
        return cls(error_message(refusal), game if isinstance(game, int) else None)


class CountedGames:
    """The games that could be twins of these, read in one query."""

    def __init__(self, near: Sequence[GameOutcome]) -> None:
        self._by_players: defaultdict[frozenset[int], list[GameOutcome]] = defaultdict(list)
        days = [outcome.day for outcome in near]
        results = Result.everything.filter(
            member__in={member for outcome in near for member in outcome.scores},
            day__range=(min(days) - _NEAR, max(days) + _NEAR),
        )
        columns = ("game", "day", "time", "rule_set__players", "stays_out")
        of_seats = ("member", "points", "total", "place")
        rows = sorted(results.values_list(*columns, *of_seats), key=itemgetter(0))
        tables = {}
        if any(outcome.assignment for outcome in near):
            games = Revision.objects.current().filter(game__in=results.values("game"))
            tables = dict(games.values_list("game", "assignment"))
        for (game, day, time, players, is_out), seats in groupby(rows, itemgetter(0, 1, 2, 3, 4)):
            scores = {seat[5]: SeatScore(*seat[6:]) for seat in seats}
            if len(scores) == players:
                self.add(GameOutcome(game, day, time, scores, False, tables.get(game), is_out))

    def add(self, outcome: GameOutcome) -> None:
        self._by_players[frozenset(outcome.scores)].append(outcome)

    def twins_of(self, outcome: GameOutcome) -> list[GameOutcome]:
        """Returns the game's twins: those of the same day first, then in the order of entry."""
        company = self._by_players[frozenset(outcome.scores)]
        alike = [
            other for other in company if other.game != outcome.game and other.is_like(outcome)
        ]
        return sorted(alike, key=lambda other: other.day != outcome.day)


def recorded_twin(revision: Revision) -> int | None:
    """Returns the id of a recorded twin, or None. The revision need not be saved."""
    outcome = outcome_of(revision, members_by_id(revision.players))
    return next((twin.game for twin in CountedGames([outcome]).twins_of(outcome)), None)


def waiting_twins(outcome: GameOutcome) -> Iterator[tuple[Submission, GameOutcome]]:
    near = (outcome.day - _NEAR, outcome.day + _NEAR)
    queue = Submission.objects.filter(decision=None, day__range=near).order_by("pk")
    members = members_by_id(player for sent in queue for player in sent.players)
    for sent in queue:
        if {members[pk].pk for pk in sent.players} != outcome.scores.keys():
            continue
        unsaved = Revision(day=sent.day, time=sent.time, players=sent.players, entered=sent.entered)
        unsaved.assignment = sent.assignment
        unsaved.rule_version = sent.rule_set.version_on(sent.day)
        with suppress(Refusal):  # A rule edit has made it impossible.
            if (other := outcome_of(unsaved, members)).is_like(outcome):
                yield sent, other


def waiting_twin(outcome: GameOutcome, key: str | None) -> GameOutcome | None:
    """Returns a twin that awaits approval. One with the game's own key is the game itself."""
    return next((other for sent, other in waiting_twins(outcome) if sent.key != key), None)


def check_no_twin(
    outcome: GameOutcome,
    *,
    was: GameOutcome | None = None,
    waiting: bool = True,
    for_players: bool = False,
) -> None:
    """Raises a "twin" refusal, unless the twin also matched the game before the edit (`was`)."""
    twins = CountedGames([outcome]).twins_of(outcome)
    if waiting:
        twins += [other for _sent, other in waiting_twins(outcome)]
    for twin in twins:
        if not (was and twin.is_like(was)) and not (for_players and twin.may_be_hidden):
            raise twin_refusal(twin)


def twin_refusal(twin: GameOutcome) -> Refusal:
    sentence = (
        gettext_noop("A game with the same players and points is already recorded (%(when)s).")
        if twin.game
        else gettext_noop(
            "A game with the same players and points is waiting for approval (%(when)s)."
        )
    )
    when = f"{short_day(twin.day)} {show_time(twin.time)}".strip()
    return Refusal("twin", sentence, game=twin.game, when=when)
