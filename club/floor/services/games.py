"""What staff can do to a whole table or game. Each function gives a sentence about it."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from club.floor.selectors import Floor, TableState
from club.floor.services.tables import (
    break_off,
    change_rule,
    changed_meanwhile,
    end_game,
    go_on,
    place,
    remove,
    touch,
)
from club.seasons.models import TableAssignment
from scoring import Refusal


def break_up(floor: Floor, number: int, edition: int, *, to_wait: bool) -> str:
    """Staff, and whoever had called their last game, don't go on the waiting list."""
    table = _as_seen(floor, number, edition)
    staying = [each for each in table.seated if not (each.person.is_staff or each.leaving_since)]
    remove(table.seated)
    place([(each, None, None) for each in staying if to_wait], floor.now)
    break_off(floor, table)
    touch([number])
    return _("Table %(number)s has broken up.") % {"number": number}


def set_rule(floor: Floor, number: int, edition: int, rule: int | None) -> str:
    rule_set = floor.rule_sets.get(rule or 0)
    if rule_set is None or rule_set.is_retired:
        raise changed_meanwhile(number)
    change_rule(floor, _as_seen(floor, number, edition), rule_set)
    return _("Table %(number)s now plays %(rule)s.") % {"number": number, "rule": rule_set.name}


def restart_clock(floor: Floor, number: int, edition: int) -> str:
    game = _in_play(floor, number, edition)
    game.began_at = floor.now
    game.save(update_fields=["began_at"])
    touch([number])
    return _("The game at table %(number)s begins now.") % {"number": number}


def enter_later(floor: Floor, number: int, edition: int) -> str:
    """Goes on to the next game, as a result would."""
    end_game(_in_play(floor, number, edition), floor.now)
    go_on(floor, number, floor.now)
    return _("The game at table %(number)s has ended, and awaits its result.") % {"number": number}


def drop_awaited(floor: Floor, pk: int) -> str:
    for game in floor.awaited:
        if game.pk == pk:
            game.is_dropped = True
            game.save(update_fields=["is_dropped"])
            return _("That game will have no result.")
    raise Refusal("stale", gettext_noop("That game no longer awaits a result."))


def _as_seen(floor: Floor, number: int, edition: int) -> TableState:
    table = floor.tables.get(number)
    if table is None or table.stored.edition != edition:
        raise changed_meanwhile(number)
    return table


def _in_play(floor: Floor, number: int, edition: int) -> TableAssignment:
    if game := _as_seen(floor, number, edition).game:
        return game
    raise changed_meanwhile(number)
