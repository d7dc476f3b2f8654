"""Drawing a day's rounds, drawing them again, and taking them back."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import copy
from itertools import groupby
from operator import attrgetter

from django.utils.translation import gettext_noop

from club.base.dates import Month
from club.ledger.models import Result
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Club, Member
from club.seasons import draws
from club.seasons.models import Competition, Round, TableAssignment, new_seed
from club.seasons.selectors import load_season_data, results_filter
from club.seating.selectors import Schedule, schedule_on, team_mates
from scoring import Refusal
from scoring.seating import MAX_ROUNDS, Method, RoundPlan, draw, meetings
from scoring.standings import tabulate

MAX_PRESENT = 200


def draw_more(
    schedule: Schedule, present: Sequence[Member], like: Round, rounds: int, by: Account | None
) -> None:
    """Adds rounds. `like` is an unsaved `Round` that holds the settings to draw with."""
    if len(schedule.rounds) + rounds > MAX_ROUNDS:
        sentence = gettext_noop("A day can have at most %(most)s rounds.")
        raise Refusal("bad_input", sentence, field="rounds", most=MAX_ROUNDS)
    draws.check_one_by_standings(like.method, rounds)
    season = like.competition
    if season and not season.takes(schedule.latest.day, like.rule_set):
        sentence = gettext_noop("Games under “%(rule)s” on this day don’t count in “%(season)s”.")
        raise Refusal("bad_input", sentence, field="basis", rule=like.rule_set, season=season)
    _replace(schedule, present, len(schedule.rounds) + 1, [like] * rounds, "seating.drawn", by)


def redraw(schedule: Schedule, present: Sequence[Member], first: int, by: Account | None) -> None:
    """Redraws from round `first` with the same settings. Past the last, it only saves `present`."""
    again = schedule.rounds[first - 1 :]
    _replace(schedule, present, first, again, "seating.redrawn" if again else "seating.present", by)


def take_back(schedule: Schedule, first: int, by: Account | None) -> None:
    _replace(schedule, schedule.present, first, [], "seating.taken_back", by)


def _replace(
    schedule: Schedule,
    present: Sequence[Member],
    first: int,
    like: list[Round],
    code: str,
    by: Account | None,
) -> None:
    """Replaces the rounds from `first` on with new draws, one for the settings of each `like`."""
    if len(present) > MAX_PRESENT:
        sentence = gettext_noop("A draw can have at most %(most)s players.")
        raise Refusal("bad_input", sentence, field="players", most=MAX_PRESENT)
    day, group, ids = schedule.latest.day, schedule.latest.group, sorted({m.pk for m in present})
    # Rounds that only follow on keep the seed, and with it the design that the first ones began.
    seed = new_seed() if first <= len(schedule.rounds) else schedule.latest.seed
    rounds = list(map(copy, like))
    for number, each in enumerate(rounds, start=first):
        each.pk, each.day, each.group, each.number = None, day, group, number
        each.present, each.seed = ids, seed
    plans = _plans(rounds, [each.plan for each in schedule.rounds[: first - 1]])
    with write_transaction():
        now = schedule_on(day, group)
        draws.check_version(now.version, schedule.version)
        draws.check_unplayed(first, now.played)
        last = first + len(rounds) - 1
        change = log_change(code, by, day=str(day), first=first, last=last, players=len(ids))
        stored = Round.objects.filter(day=day, group=group, tournament=None)
        TableAssignment.objects.filter(round__in=stored, round__number__gte=first).delete()
        stored.filter(number__gte=first if last else 2).delete()
        stored.update(present=ids, seed=seed, change=change)
        for each, plan in zip(rounds, plans, strict=True):
            each.change = change
            _store(each, plan)


def _store(drawn: Round, plan: RoundPlan) -> None:
    """Saves a round. Its tables get the lowest numbers that no other group uses that day."""
    of_day = TableAssignment.objects.drawn().filter(round__day=drawn.day)
    others = of_day.exclude(round__group=drawn.group)
    drawn.resting = plan.resting
    draws.save_round(
        drawn, draws.numbered(plan, taken=set(others.values_list("number", flat=True)))
    )


def _plans(rounds: list[Round], earlier: list[RoundPlan]) -> list[RoundPlan]:
    """Draws consecutive rounds with equal settings together, which repeats fewer pairs."""
    plans: list[RoundPlan] = []
    settings = attrgetter("rule_set", "method", "competition", "by_month", "teams_apart")
    for _settings, group in groupby(rounds, settings):
        each, *alike = group
        plans += draw(
            _best_first(each) if each.method == Method.STANDINGS else each.present,
            1 + len(alike),
            seats=each.rule_set.players,
            seed=each.seed,
            method=Method(each.method),
            earlier=earlier + plans,
            met_before=_past_meetings(each) if each.method == Method.RARELY else None,
            teams=team_mates(each.day) if each.teams_apart else [],
        )
    return plans


def _best_first(drawn: Round) -> list[int]:
    """Orders the members by standings. Those with no games or carry come last, at random."""
    rows = tabulate(load_season_data(_basis(drawn), min_games=0, guests=frozenset())).rows
    ranked = [row.who for row in rows if row.tally.games or any(row.score)]
    return draws.best_first(drawn.present, ranked, drawn.seed)


def _past_meetings(drawn: Round) -> Counter[tuple[int, int]]:
    results = Result.objects.filter(results_filter(_basis(drawn)), member__in=drawn.present)
    games = defaultdict(list)
    for game, member in results.values_list("game", "member"):
        games[game].append(member)
    return meetings([RoundPlan(tuple(map(tuple, games.values())))])


def _basis(drawn: Round) -> Competition:
    """Returns the round's competition, or else an unsaved one for its month or its day."""
    first = Month.of(drawn.day).first if drawn.by_month else drawn.day
    return drawn.competition or Competition(
        first=first, last=drawn.day, players=drawn.rule_set.players, order=[Club.load().rank_by]
    )
