"""Removing a person's name from everything in the live data. Their games stay, under no name."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from django.apps import apps
from django.db import connection, transaction
from django.db.models import Model, Q, QuerySet
from django.dispatch import Signal
from django.utils import translation
from django.utils.translation import gettext

from club.ledger.models import Game, Revision, Submission
from club.ledger.redaction import Erasure, ErasureLine
from club.ledger.redaction_log import RecordedRedactions, RedactionRecorder
from club.ledger.spellings import FORMER, erasure_of, erasure_of_entries, is_erased
from club.members import receipts, roster
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Alias, Change, Member

_PERSONAL = ("tag", "reading", "nickname", "number", "country", "note")
# Sent after the commit, with the log's `line` and the spellings that the owner `added`.
erased = Signal()
# Takes a `StoredText`'s `place`, `text` and `about`, and returns the redacted text.
Redact = Callable[[str, str, frozenset[int]], str]


class StoredText(NamedTuple):
    """One field of one row, in which someone may have written a name."""

    model: type[Model]
    field: str
    pk: Any
    text: str
    about: frozenset[int]  # the members whose game, adjustment or record it is

    @property
    def place(self) -> str:
        """Identifies the field. It includes the members, since a restore can reuse the row's id."""
        return f"{self.model._meta.label_lower}.{self.field}:{self.pk}:{sorted(self.about)}"


def lines_to_review(erasure: Erasure) -> list[ErasureLine]:
    """All text on the person's own records and every match elsewhere, the sure ones first."""
    texts = [(each.text, each.about) for each in _all_text()]
    lines = {
        erasure.line(line, about): is_found
        for text, about in dict.fromkeys(texts)
        for line in text.split("\n")
        if line.strip() and ((is_found := any(erasure.find(line))) or erasure.members & about)
    }
    changing = (line for line in lines if line.after != line.before)
    return sorted(changing, key=lambda line: (not line.is_sure, not lines[line]))


def erase(member: Member, by: Account | None, erasure: Erasure | None = None) -> None:
    """Erases the member, by default redacting only the sure lines. Repeating it does nothing."""
    with write_transaction():
        member = roster.members_by_id([member.pk])[member.pk]
        erasure = erasure or erasure_of(member)
        people = Member.objects.filter(pk__in=erasure.members)
        if all(map(is_erased, people)) and not (erasure.spellings or erasure.overruled):
            return
        recorder = RedactionRecorder(erasure)
        _remove(erasure.members, recorder.redact, by)
        entries = sorted(erasure.members)
        line = log_change(
            "member.erased", by, member=member.pk, entries=entries, lines=recorder.lines
        )
        added = [each.text for each in erasure.spellings if each.kind == "added"]
        transaction.on_commit(lambda: erased.send(None, line=line, added=added), robust=True)


def erase_again(
    entries: frozenset[int], recorded: RecordedRedactions, added: Iterable[str]
) -> None:
    """Repeats an erasure in a restored backup.

    The spellings that the owner added are recovered from the lines that held them.
    """
    spellings = set(added)
    for each in _all_text():
        spellings.update(recorded.added_spellings(each.place, each.text))
    erasure = erasure_of_entries(entries, sorted(spellings))
    _remove(entries, partial(recorded.redact, erasure), None)


def _remove(entries: frozenset[int], redact: Redact, by: Account | None) -> None:
    with write_transaction() as club, translation.override(club.language):
        people = Member.objects.filter(pk__in=entries).order_by("pk")
        named = [person for person in people if not is_erased(person)]
        _redact_free_text(redact)
        _drop_keys(redact)
        _redact_yakuman(redact)
        for person, name in zip(named, roster.free_names(gettext(FORMER)), strict=False):
            blanks: dict[str, Any] = dict.fromkeys(_PERSONAL, "")
            roster.change_member(person, by, name=name, is_retired=True, **blanks)
        Alias.objects.filter(member__in=people).delete()
        # By name, since the competitions are an app above this one.
        apps.get_model("seasons", "Entrant").objects.filter(member__in=people).update(country="")
        receipts.forget_wording()
        transaction.on_commit(_empty_write_ahead_log, robust=True)


def _all_text() -> Iterator[StoredText]:
    yield from _free_text()
    for game in _games_with_yakuman():
        yield from _hand_names(game)


def _free_text() -> Iterator[StoredText]:
    """Yields notes, reasons, and the fields that any model lists in its `free_text`."""
    for pk, note, players in _filled(Revision, "note").values_list("pk", "note", "players"):
        yield StoredText(Revision, "note", pk, note, frozenset(players))
    yield from _reasons()
    for model in apps.get_models():
        for field in getattr(model, "free_text", ()):
            for pk, text in _filled(model, field).values_list("pk", field):
                yield StoredText(model, field, pk, text, frozenset())


def _reasons() -> Iterator[StoredText]:
    changes = _filled(Change, "reason")
    players: dict[int, set[int]] = defaultdict(set)
    # An import's reason is its file's name, which may be after any of its players.
    of_players = changes.filter(Q(data__games=1) | Q(code="game.imported"))
    decided = Submission.objects.filter(decision__in=changes)
    for pk, seated in (
        *Revision.objects.filter(change__in=of_players).values_list("change", "players"),
        *decided.values_list("decision", "players"),
    ):
        players[pk].update(seated)
    for pk, reason, data in changes.values_list("pk", "reason", "data"):
        named = (data[key] for key in ("member", "into") if key in data)
        yield StoredText(Change, "reason", pk, reason, frozenset([*named, *players[pk]]))


def _filled(model: type[Model], field: str) -> QuerySet[Any]:
    rows = model._default_manager.filter(**{f"{field}__isnull": False})
    return rows.exclude(**{field: ""}).order_by("pk")


def _redact_free_text(redact: Redact) -> None:
    for each in list(_free_text()):
        if (redacted := redact(each.place, each.text, each.about)) != each.text:
            each.model._default_manager.filter(pk=each.pk).update(**{each.field: redacted})


def _drop_keys(redact: Redact) -> None:
    """Removes games' keys that hold the name. Redacted ones might no longer be unique."""
    keyed = Revision.objects.current().filter(game__key__isnull=False)
    for pk, key, players in keyed.values_list("game", "game__key", "players"):
        each = StoredText(Game, "key", pk, key or "", frozenset(players))
        if redact(each.place, each.text, each.about) != each.text:
            Game.objects.filter(pk=pk).update(key=None)


def _games_with_yakuman() -> Iterator[Revision | Submission]:
    yield from Revision.objects.filter(entered__has_key="yakuman").select_related("rule_version")
    yield from Submission.objects.filter(entered__has_key="yakuman")


def _named_hands(game: Revision | Submission) -> list[dict[str, Any]]:
    return [won for won in game.entered["yakuman"] if "name" in won]


def _hand_names(game: Revision | Submission) -> list[StoredText]:
    about = frozenset(game.players)
    return [
        StoredText(type(game), "yakuman", game.pk, w["name"], about) for w in _named_hands(game)
    ]


def _redact_yakuman(redact: Redact) -> None:
    for game in _games_with_yakuman():
        hands = _named_hands(game)
        names = [redact(each.place, each.text, each.about) for each in _hand_names(game)]
        if names == [won["name"] for won in hands]:
            continue
        was_whole = isinstance(game, Revision) and game.seal == game.expected_checksum()
        for won, name in zip(hands, names, strict=True):
            won["name"] = name
        if isinstance(game, Revision) and was_whole:
            game.seal = game.expected_checksum()
        game.save()


def _empty_write_ahead_log() -> None:
    """Empties SQLite's WAL, where old pages that hold the name would otherwise stay."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
