"""Drawing a day's rounds, drawing them again, and taking them back.

A draw can take a second or two, so it is worked out before the club's lock is taken, and stored
only if the day's draw and its results are still as they were.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from django.utils.translation import gettext_noop

from club.base.bulk import last_id
from club.ledger.models import Game, RuleSet
from club.members.journal import log, writing
from club.members.models import Account, Member
from club.seasons.tables import team_mates
from club.seating.basis import best_first, past_meetings
from club.seating.models import MAX_PRESENT, DrawnRound, Evening, new_seed
from club.seating.schedule import Schedule, schedule_on
from scoring import Refusal
from scoring.seating import MAX_ROUNDS, Method, Round, draw


class Plan(NamedTuple):
    """How one round is to be drawn."""

    rule_set: RuleSet
    method: Method = Method.RARELY


def draw_more(
    schedule: Schedule, present: Sequence[Member], plan: Plan, rounds: int, by: Account | None
) -> None:
    """Set the evening's season, `by_month` and `teams_apart` first. They are saved with it."""
    if len(schedule.rounds) + rounds > MAX_ROUNDS:
        sentence = gettext_noop("A day can have at most %(most)s rounds.")
        raise Refusal("bad_input", sentence, field="rounds", most=MAX_ROUNDS)
    if plan.method == Method.STANDINGS and rounds > 1:
        sentence = gettext_noop("Standings change with every round, so draw one round at a time.")
        raise Refusal("bad_input", sentence, field="rounds")
    season = schedule.evening.season
    if season and not season.takes(schedule.evening.day, plan.rule_set):
        sentence = gettext_noop("Games under “%(rule)s” on this day don’t count in “%(season)s”.")
        raise Refusal("bad_input", sentence, field="basis", rule=plan.rule_set, season=season)
    _replace(schedule, present, len(schedule.rounds) + 1, [plan] * rounds, "seating.drawn", by)


def redraw(schedule: Schedule, present: Sequence[Member], first: int, by: Account | None) -> None:
    """From round `first` on, each as it was drawn. Past the last, it only notes who is here."""
    again = [each.drawn for each in schedule.rounds[first - 1 :]]
    plans = [Plan(each.rule_set, Method(each.method)) for each in again]
    _replace(schedule, present, first, plans, "seating.redrawn" if plans else "seating.present", by)


def take_back(schedule: Schedule, first: int, by: Account | None) -> None:
    _replace(schedule, schedule.present, first, [], "seating.taken_back", by)


def check_unchanged(schedule: Schedule, version: int) -> None:
    if schedule.version != version:
        sentence = gettext_noop(
            "The draw was changed after this page was opened, so nothing more was done. "
            "Look at it before you try again."
        )
        raise Refusal("stale", sentence)


def _replace(
    schedule: Schedule,
    present: Sequence[Member],
    first: int,
    plans: list[Plan],
    code: str,
    by: Account | None,
) -> None:
    evening = schedule.evening
    if len(present) > MAX_PRESENT:
        sentence = gettext_noop("A draw can have at most %(most)s players.")
        raise Refusal("bad_input", sentence, field="players", most=MAX_PRESENT)
    evening.players = sorted({member.pk for member in present})
    # Rounds that only follow on keep the seed, and with it the design that the first ones began.
    if first <= len(schedule.rounds):
        evening.seed = new_seed()
    drawn = list(_drawn(evening, [each.as_round for each in schedule.rounds[: first - 1]], plans))
    with writing():
        _check_replaceable(schedule, first)
        day, last, players = str(evening.day), first + len(plans) - 1, len(evening.players)
        evening.change = log(code, by, day=day, first=first, last=last, players=players)
        evening.save()
        evening.rounds.filter(number__gte=first).delete()
        last_game = last_id(Game)
        for each in drawn:
            each.evening, each.after_game = evening, last_game
        DrawnRound.objects.bulk_create(drawn)


def _check_replaceable(schedule: Schedule, first: int) -> None:
    now = schedule_on(schedule.evening.day)
    check_unchanged(now, schedule.version)
    if first <= now.played:
        sentence = gettext_noop("Round %(number)s already has a result, so it stays as it is.")
        raise Refusal("bad_input", sentence, field="first", number=now.played)


def _drawn(evening: Evening, earlier: list[Round], plans: list[Plan]) -> Iterator[DrawnRound]:
    teams = team_mates(evening.day) if evening.teams_apart and plans else []
    for (rule_set, method), alike in groupby(plans):
        players, seats = evening.players, rule_set.players
        rounds = draw(
            best_first(evening, players, seats) if method == Method.STANDINGS else players,
            len(list(alike)),
            seats=seats,
            seed=evening.seed,
            method=method,
            earlier=earlier,
            met_before=past_meetings(evening, players, seats) if method == Method.RARELY else None,
            teams=teams,
        )
        for number, each in enumerate(rounds, start=len(earlier) + 1):
            yield DrawnRound(number=number, rule_set=rule_set, method=method, **each._asdict())
        earlier = earlier + rounds
