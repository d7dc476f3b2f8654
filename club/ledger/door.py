"""The one door through which games are recorded, corrected and voided."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext_noop

import scoring
from club.base.bulk import insert_numbered
from club.base.dates import DAY, check_day
from club.base.text import check_line
from club.ledger.closing import check_open
from club.ledger.derived import replace_results
from club.ledger.models import (
    MAX_KEY,
    MAX_NOTE,
    MAX_TABLE,
    Game,
    Revision,
    RuleSet,
    RuleVersion,
    Table,
)
from club.members.journal import log, writing
from club.members.models import Account, Change, Club, Member
from club.members.roster import members_by_id
from scoring import Refusal
from scoring.checks import check_seat_count

# Keeps every `IN (...)` under SQLite's limit on parameters.
BATCH = 2000
_CONTENT = ("rule_version", "day", "time", "table", "players", "entered", "filled", "note", "void")
_JSON = ("players", "entered")
_PLAIN = [field.attname for field in Revision._meta.fields if field.name not in ("id", *_JSON)]
_plain_values = attrgetter(*_PLAIN)


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A game as it is handed in."""

    players: Sequence[int]  # member ids in seat order
    game: scoring.Game
    rules: RuleSet | RuleVersion  # a rule set means its version for the day
    day: date | None = None  # today
    time: int | None = None  # now, if the day is today
    table: int | None = None
    filled: int | None = None
    note: str = ""
    key: str | None = None
    # An import has just settled every game, under the same lock and rule, to make its plan.
    settlement: scoring.Settlement | None = None

    @property
    def rule_set(self) -> RuleSet:
        return self.rules if isinstance(self.rules, RuleSet) else self.rules.rule_set


class Recorded(NamedTuple):
    revision: Revision
    is_new: bool  # false where the key had already brought this game


def record(
    entries: Sequence[Entry], by: Account | None, *, imported_by: Change | None = None
) -> list[Recorded]:
    """Record all of the games, or none. Imported ones are not tonight's: they seat no table."""
    for entry in entries:
        check_line(entry.key or "", "key", MAX_KEY)
    with writing() as club:
        members = members_by_id(player for entry in entries for player in entry.players)
        known = _first_revisions([entry.key for entry in entries if entry.key])
        answers, new, games = [], [], []
        now = club.day_and_time(timezone.now())
        for entry in entries:
            if entry.key in known:
                _check_same(entry, known[entry.key])
                answers.append(Recorded(known[entry.key], is_new=False))
                continue
            day, time = _dated(entry, *now)
            revision = draft(entry, day, entry.time if imported_by else time, members)
            games.append((entry.key or None, revision.number))
            if entry.key:
                known[entry.key] = revision
            new.append(revision)
            answers.append(Recorded(revision, is_new=True))
        if new:
            check_open(revision.day for revision in new)
            ids = insert_numbered(Game, ("key", "current"), games)
            for revision, game in zip(new, ids, strict=True):
                revision.game_id = game
            _append(new, imported_by or log("game.recorded", by, games=len(new)))
            _remember_tables(() if imported_by else new)
        return answers


def correct(
    game_id: int, entry: Entry, seen: int, by: Account | None, reason: str = ""
) -> Revision:
    """`seen` is the number of the revision that the editor started from."""
    with writing():
        old = Revision.objects.current().get(game_id=game_id)
        day = entry.day or old.day
        members = members_by_id([*entry.players, *old.players])
        new = draft(entry, day, entry.time, members, kept=old)
        # A merged player keeps their own id, so that undoing the merge gives them the game back.
        as_entered = {members[player]: player for player in old.players}
        new.players = [as_entered.get(members[player], player) for player in new.players]
        new.void = old.void
        return _revise(old, new, seen, "game.corrected", by, reason)


def set_void(game_id: int, void: bool, seen: int, by: Account | None, reason: str = "") -> Revision:
    with writing():
        old = Revision.objects.current().get(game_id=game_id)
        code = "game.voided" if void else "game.reinstated"
        return _revise(old, successor(old, void=void), seen, code, by, reason)


def successor(old: Revision, **changed: object) -> Revision:
    """An unsaved copy with some of its content changed."""
    return Revision(**{field: getattr(old, field) for field in _CONTENT} | changed)


def supersede(pairs: Sequence[tuple[Revision, Revision]], change: Change) -> None:
    """Put each new revision in place of the current one. The caller holds the lock."""
    check_open(revision.day for pair in pairs for revision in pair)
    for old, new in pairs:
        new.game_id, new.number = old.game_id, old.number + 1
    games = [Game(pk=new.game_id, current=new.number) for _old, new in pairs]
    Game.objects.bulk_update(games, ["current"], batch_size=BATCH)
    _append([new for _old, new in pairs], change)


def _revise(
    old: Revision, new: Revision, seen: int, code: str, by: Account | None, reason: str
) -> Revision:
    if all(getattr(old, field) == getattr(new, field) for field in _CONTENT):
        return old  # A double tap, or nothing was edited.
    if seen != old.number:
        sentence = gettext_noop("Someone changed this game after you opened it. Nothing was saved.")
        raise Refusal("stale", sentence)
    supersede([(old, new)], log(code, by, reason, games=1))
    return new


def _append(revisions: Sequence[Revision], change: Change) -> None:
    for revision in revisions:
        revision.change_id, revision.seal = change.pk, revision.right_seal()
    for start in range(0, len(revisions), BATCH):
        batch = revisions[start : start + BATCH]
        ids = insert_numbered(Revision, (*_PLAIN, *_JSON), map(_as_row, batch))
        for revision, pk in zip(batch, ids, strict=True):
            revision.id = pk
        replace_results(batch, are_new=batch[0].number == 1)


def _as_row(revision: Revision) -> tuple[object, ...]:
    return *_plain_values(revision), json.dumps(revision.players), json.dumps(revision.entered)


def day_and_time(entry: Entry, club: Club) -> tuple[date, int | None]:
    return _dated(entry, *club.day_and_time(timezone.now()))


def _dated(entry: Entry, today: date, now: int) -> tuple[date, int | None]:
    day = entry.day or today
    return day, now if entry.time is None and day == today else entry.time


def draft(
    entry: Entry,
    day: date,
    time: int | None,
    members: dict[int, Member],
    kept: Revision | None = None,
) -> Revision:
    """Checked and settled, but not saved."""
    check_day(day)
    check_line(entry.note, "note", MAX_NOTE)
    if entry.table is not None and not 1 <= entry.table <= MAX_TABLE:
        sentence = gettext_noop("Tables are numbered from 1 to %(last)s.")
        raise Refusal("bad_input", sentence, field="table", last=MAX_TABLE)
    version = version_for(entry.rules, day, kept)
    check_seat_count("players", len(entry.players), version.rules)
    _check_players(entry.players, members)
    settlement = entry.settlement or scoring.settle(entry.game, version.rules)
    revision = Revision(
        rule_version=version,
        number=1,
        day=day,
        time=time,
        table=entry.table,
        players=list(entry.players),
        entered=entry.game.as_json(),
        filled=entry.filled,
        note=entry.note,
    )
    revision.played, revision.settlement = entry.game, settlement
    return revision


def version_for(rules: RuleSet | RuleVersion, day: date, kept: Revision | None) -> RuleVersion:
    """A correction keeps its version unless it moves the game to another day or rule set."""
    if isinstance(rules, RuleVersion):
        return rules
    if kept and (kept.rule_version.rule_set_id, kept.day) == (rules.pk, day):
        return kept.rule_version
    return rules.version_on(day)


def _check_players(players: Sequence[int], members: dict[int, Member]) -> None:
    if not members.keys() >= set(players):
        raise Refusal("bad_input", gettext_noop("One of the players is unknown."), field="players")
    seated = [members[player].id for player in players]
    if len(set(seated)) < len(seated):
        twice = next(members[pk] for pk in players if seated.count(members[pk].id) > 1)
        sentence = gettext_noop("%(name)s is in two seats.")
        raise Refusal("bad_input", sentence, field="players", name=twice.label)


def _first_revisions(keys: Sequence[str]) -> dict[str | None, Revision]:
    firsts = Revision.objects.filter(number=1).select_related("game", "rule_version")
    return {
        revision.game.key: revision
        for start in range(0, len(keys), BATCH)
        for revision in firsts.filter(game__key__in=keys[start : start + BATCH])
    }


def _check_same(entry: Entry, first: Revision) -> None:
    members = members_by_id([*entry.players, *first.players])
    if not (
        [members.get(player) for player in entry.players] == [members[p] for p in first.players]
        and entry.game.as_json() == first.entered
        and entry.rule_set.pk == first.rule_version.rule_set_id
        and _is_same_moment(entry, first)
    ):
        sentence = gettext_noop("The key “%(key)s” was already used for a different game.")
        raise Refusal("key_conflict", sentence, field="key", key=entry.key)


def _is_same_moment(entry: Entry, first: Revision) -> bool:
    if entry.day and entry.time is not None and first.time is not None:
        # 27:00 is the next day's 3:00, if the day's end has been moved since.
        return (entry.day - first.day).days * DAY + entry.time == first.time
    return entry.day in (None, first.day) and entry.time in (None, first.time)


def _remember_tables(revisions: Sequence[Revision]) -> None:
    """Typing up last week's paper leaves tonight's players where they are."""
    remembered = Revision.objects.current().filter(game__in=Table.objects.values("last_game"))
    days = dict(remembered.values_list("table", "day")) if revisions else {}
    last = {
        revision.table: revision.game_id
        for revision in sorted(revisions, key=attrgetter("day"))
        if revision.table and revision.day >= days.get(revision.table, revision.day)
    }
    Table.objects.bulk_create(
        [Table(number=number, last_game_id=game) for number, game in last.items()],
        update_conflicts=True,
        update_fields=["last_game"],
        unique_fields=["number"],
    )
