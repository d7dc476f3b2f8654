"""Recording, correcting and voiding games. Every write to a game goes through here."""

import json
from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import connection
from django.utils import timezone
from django.utils.translation import gettext_noop

from club.base import hooks
from club.base.bulk import BATCH, insert_numbered
from club.base.text import check_line
from club.ledger import played_at, resends, twins
from club.ledger.drafts import GameEntry, draft_revision
from club.ledger.fees.rates import RateHistory
from club.ledger.models import MAX_KEY, Game, Revision, Table
from club.ledger.month_close import check_open
from club.ledger.totals import players_of, replace_results
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Change, Club, Member
from club.members.roster import bring_back, labels_of, members_by_id
from scoring import Refusal

__all__ = ["GameEntry"]

_CONTENT = (
    *played_at.PlayTime._fields,
    *("rule_version", "table", "players", "entered", "filled", "note", "void"),
    *("assignment", "stays_out", "own_charges"),
)
_ADAPTED = ("at", "players", "entered", "own_charges")
_PLAIN = [field.attname for field in Revision._meta.fields if field.name not in ("id", *_ADAPTED)]
_plain_values = attrgetter(*_PLAIN)


class Recorded(NamedTuple):
    """The outcome of recording a game. Its remarks are logged, so that a resend gets the same."""

    revision: Revision
    is_new: bool  # false where the key had already brought this game

    @property
    def twin(self) -> int | None:
        """The number of a game that already counted, and is probably the same one."""
        twin: int | None = self._remarks.get("twin")
        return twin

    @property
    def new_members(self) -> list[str]:
        """The names of the players who became members with this game."""
        return labels_of(self._remarks.get("new_members", []))

    @property
    def _remarks(self) -> dict[str, Any]:
        return dict(
            self.revision.change.data.get("remarks", {}).get(str(self.revision.game_id), {})
        )


def record(
    entries: Sequence[GameEntry], by: Account | None, *, imported_by: Change | None = None
) -> list[Recorded]:
    """Record all of the games, or none.

    Imported games don't become a table's last game, and the importer has checked for repeats.
    """
    for entry in entries:
        check_line(entry.key or "", "key", MAX_KEY)
    with write_transaction() as club:
        members = members_by_id(player for entry in entries for player in entry.players)
        known = resends.first_revisions([entry.key for entry in entries if entry.key])
        answers, new, now = [], [], timezone.now()
        today, rates = club.day_and_time(now)[0], RateHistory()
        for entry in entries:
            if first := known.get(entry.key):
                if not resends.is_resend(entry, first):
                    raise resends.key_conflict(entry.key)
                answers.append(Recorded(first, is_new=False))
                continue
            when = (
                played_at.as_written(entry, entry.day or today, club)
                if imported_by
                else played_at.when_played(entry, club, now)
            )
            played_at.check_has_come(when.day, today)
            draft = draft_revision(entry, when.day, when.time, members, rates=rates)
            revision = when.apply_to(draft)
            if entry.key:
                known[entry.key] = revision
            new.append((entry, revision))
            answers.append(Recorded(revision, is_new=True))
        if new:
            bring_back(members.values(), by)
            _add(new, members, by, imported_by)
        return answers


def _add(
    new: Sequence[tuple[GameEntry, Revision]],
    members: dict[int, Member],
    by: Account | None,
    imported_by: Change | None,
) -> None:
    revisions = [revision for _entry, revision in new]
    check_open(revision.day for revision in revisions)
    for check in hooks.GAMES_DRAFTED:
        check(new)
    games = [(entry.key or None, revision.number) for entry, revision in new]
    ids = insert_numbered(Game, ("key", "current"), games)
    for revision, game in zip(revisions, ids, strict=True):
        revision.game_id = game
    if imported_by:
        _append(revisions, imported_by)
        return
    remarks = _remarks_on(new, members)
    more = {"remarks": remarks} if remarks else {}
    _append(revisions, log_change("game.recorded", by, "", games=len(new), **more))
    _remember_tables([each for each in revisions if not each.assignment])
    for hear in hooks.GAMES_RECORDED:
        hear(new)


def _remarks_on(
    new: Sequence[tuple[GameEntry, Revision]], members: dict[int, Member]
) -> dict[str, dict[str, object]]:
    """Returns each game's probable duplicate and new members, for the log.

    It refuses a duplicate if the entry has `refuse_twin`.
    """
    outcomes = [twins.outcome_of(revision, members) for _entry, revision in new]
    counted = twins.CountedGames(outcomes)
    remarks: dict[str, dict[str, object]] = {}
    for (entry, _revision), outcome in zip(new, outcomes, strict=True):
        twin = next(iter(counted.twins_of(outcome)), None)
        if entry.refuse_twin and (other := twin or twins.waiting_twin(outcome, entry.key)):
            raise twins.twin_refusal(other)
        counted.add(outcome)
        if twin or entry.new_members:
            added = list(entry.new_members)
            remarks[str(outcome.game)] = {"twin": twin and twin.game, "new_members": added}
    return remarks


def correct(
    game_id: int, entry: GameEntry, seen: int, by: Account | None, reason: str = ""
) -> Revision:
    """Adds a corrected revision. `seen` is the number of the one that the editor started from."""
    with write_transaction() as club:
        old = Revision.objects.current().get(game_id=game_id)
        new = draft_correction(old, entry, club)
        return _revise(old, new, seen, "game.corrected", by, reason, entry.refuse_twin)


def draft_correction(old: Revision, entry: GameEntry, club: Club) -> Revision:
    """Returns the checked but unsaved revision that would follow `old`."""
    when = played_at.when_corrected(entry, old, club)
    if when.day != old.day:
        played_at.check_has_come(when.day, club.today())
    members = members_by_id([*entry.players, *old.players])
    new = when.apply_to(draft_revision(entry, when.day, when.time, members, kept=old))
    # A merged player keeps their own id, so that undoing the merge gives them the game back.
    as_entered = {members[player]: player for player in old.players}
    new.players = [as_entered.get(members[player], player) for player in new.players]
    new.void, new.assignment, new.stays_out = old.void, old.assignment, old.stays_out
    return new


def has_same_content(old: Revision, new: Revision) -> bool:
    return all(getattr(old, field) == getattr(new, field) for field in _CONTENT)


def set_void(
    game_id: int,
    void: bool,
    seen: int,
    by: Account | None,
    reason: str = "",
    *,
    refuse_twin: bool = False,
) -> Revision:
    with write_transaction():
        old = Revision.objects.current().get(game_id=game_id)
        code = "game.voided" if void else "game.reinstated"
        return _revise(old, successor(old, void=void), seen, code, by, reason, refuse_twin)


def successor(old: Revision, **changed: object) -> Revision:
    """An unsaved copy with some of its content changed."""
    return Revision(**{field: getattr(old, field) for field in _CONTENT} | changed)


def supersede(pairs: Sequence[tuple[Revision, Revision]], change: Change) -> None:
    """Put each new revision in place of the current one. The caller holds the lock."""
    check_open(revision.day for pair in pairs for revision in pair)
    for old, new in pairs:
        new.game_id, new.number = old.game_id, old.number + 1
    for check in hooks.GAMES_REVISED:
        check(pairs)
    games = [Game(pk=new.game_id, current=new.number) for _old, new in pairs]
    Game.objects.bulk_update(games, ["current"], batch_size=BATCH)
    _append([new for _old, new in pairs], change)


def _revise(
    old: Revision,
    new: Revision,
    seen: int,
    code: str,
    by: Account | None,
    reason: str,
    refuse_twin: bool,
) -> Revision:
    if has_same_content(old, new):
        return old  # A double tap, or nothing was edited.
    if seen != old.number:
        sentence = gettext_noop("Someone changed this game after you opened it. Nothing was saved.")
        raise Refusal("stale", sentence)
    if old.void and not new.void:
        bring_back(players_of([new]).values(), by)
    supersede([(old, new)], log_change(code, by, reason, games=1))
    if refuse_twin and not new.void:  # Last, since a closed month is the more useful refusal.
        members = players_of([old, new])
        was = None if old.void else twins.outcome_of(old, members)
        twins.check_no_twin(twins.outcome_of(new, members), was=was)
    return new


def _append(revisions: Sequence[Revision], change: Change) -> None:
    for revision in revisions:
        revision.change, revision.seal = change, revision.expected_checksum()
    for start in range(0, len(revisions), BATCH):
        batch = revisions[start : start + BATCH]
        ids = insert_numbered(Revision, (*_PLAIN, *_ADAPTED), map(_as_row, batch))
        for revision, pk in zip(batch, ids, strict=True):
            revision.id = pk
        replace_results(batch, are_new=batch[0].number == 1)


def _as_row(revision: Revision) -> tuple[object, ...]:
    at = revision.at and connection.ops.adapt_datetimefield_value(revision.at)
    as_json = json.dumps(revision.players), json.dumps(revision.entered)
    charges = revision.own_charges and json.dumps(revision.own_charges)
    return *_plain_values(revision), at, *as_json, charges


def _remember_tables(revisions: Sequence[Revision]) -> None:
    """Stores each table's last game. A game of an earlier day doesn't replace a later one."""
    remembered = Revision.objects.current().filter(game__in=Table.objects.values("last_game"))
    days = dict(remembered.values_list("table", "day"))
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
