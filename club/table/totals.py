"""Members' sums over the hands of the games that count. They are updated when they are read."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.db import DatabaseError
from django.db.models import Exists, F, OuterRef, QuerySet, Sum

from club.base.bulk import last_id
from club.league.models import Replay
from club.ledger.models import Revision
from club.members.changes import write_transaction_if_free
from club.members.models import Change, Club, entries_of
from club.table.models import HandTotal, Scorecard
from club.table.recorded import players_in
from scoring.hands import HandCounts, replay

COLUMNS = ("games", *HandCounts._fields)
REPLAY: dict[str, Any] = {"subject": "hands", "players": 0}
_BATCH = 500


def of_member(member: int, players: int) -> tuple[int, HandCounts]:
    """The number of games, and their sums, with those of anyone merged into this member."""
    if Revision.objects.filter(change__gt=last_change_seen()).exists():
        # During an import, or on a full disk, the page shows the sums as they were.
        with suppress(DatabaseError), write_transaction_if_free():
            catch_up()
    rows = HandTotal.objects.filter(member__in=entries_of(member), players=players)
    games, *counts = rows.aggregate(*(Sum(name, default=0) for name in COLUMNS)).values()
    return games, HandCounts(*counts)


def catch_up() -> None:
    """Recounts the cards whose games changed since the last time. The caller holds the lock."""
    cards = Scorecard.objects.all()
    revised = Revision.objects.filter(change__gt=last_change_seen())
    # From the smaller side: the revisions may be an import of a million games.
    if not revised[last_id(Scorecard) :].exists():
        cards = cards.filter(key__in=revised.values("game__key"))
    else:
        cards = cards.filter(Exists(revised.filter(game__key=OuterRef("key"))))
    for card, revision in with_games(cards):
        recount(card, revision)
    reached = {"epoch": Club.load().epoch, "last_change": last_id(Change)}
    Replay.objects.update_or_create(reached, **REPLAY)


def last_change_seen() -> int:
    """Returns the id of the last change that the sums include.

    The epoch is ignored: the sums are only written under the lock, and restored with the log.
    """
    return Replay.objects.filter(**REPLAY).values_list("last_change", flat=True).first() or 0


def with_games(cards: QuerySet[Scorecard]) -> Iterator[tuple[Scorecard, Revision | None]]:
    ordered, after = cards.select_related("rule_version").order_by("pk"), 0
    while batch := list(ordered.filter(pk__gt=after)[:_BATCH]):
        games = Revision.objects.current().filter(game__key__in=[card.key for card in batch])
        by_key = {revision.game.key: revision for revision in games.select_related("game")}
        yield from ((card, by_key.get(card.key)) for card in batch)
        after = batch[-1].pk


def share_of(card: Scorecard, revision: Revision | None) -> list[list[int]]:
    """For each seat: the member, the number of players, and then `COLUMNS`."""
    if revision is None or revision.void or revision.stays_out:
        return []
    played = replay(card.confirmed_hands, card.rules)
    seats = zip(players_in(revision, card, played.state), played.counts(), strict=False)
    return [[member, card.rules.players, 1, *counts] for member, counts in seats]


def recount(card: Scorecard, revision: Revision | None) -> None:
    """Updates the sums with one card's hands. The caller holds the lock."""
    if (share := share_of(card, revision)) == card.counted:
        return
    for sign, rows in ((-1, card.counted), (1, share)):
        for member, players, *amounts in rows:
            pairs = [(name, sign * amount) for name, amount in zip(COLUMNS, amounts, strict=True)]
            total = HandTotal.objects.filter(member=member, players=players)
            if not total.update(**{name: F(name) + amount for name, amount in pairs}):
                HandTotal.objects.create(member_id=member, players=players, **dict(pairs))
    card.counted = share
    card.save(update_fields=["counted"])
