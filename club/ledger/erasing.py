"""Removing a person's name from everything in the live data. Their games stay, under no name."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count
from typing import Any

from django.apps import apps
from django.conf import settings
from django.db import connection, transaction
from django.db.models import Model, Q
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

from club.base.text import match_key, search_key
from club.ledger.models import Game, Revision, Submission
from club.members import receipts, roster
from club.members.journal import log, writing
from club.members.models import Account, Alias, Change, Member

BLOT = "■"
_FORMER, _GUEST = gettext_noop("Former member %(number)s"), "Guest %(number)s"


class Blotter:
    """Finds one person's spellings in free text, however they are spaced, cased or kana-typed."""

    def __init__(self, member: Member) -> None:
        self.people = list(Member.objects.filter(Q(pk=member.pk) | Q(merged_into=member)))
        others = Member.objects.exclude(pk__in=[person.pk for person in self.people])
        others_spellings = _keys(_spellings(others))
        spellings = _spellings(self.people)
        spellings += Alias.objects.filter(member__in=self.people).values_list("spelling", flat=True)
        # Or erasing "Former member 1" would blot the word "member" out of everyone's notes.
        spellings = [_numbered(_FORMER, _GUEST).sub("", each) for each in spellings]
        # A surname or given name alone counts too, unless it could as well be someone else's.
        parts = _keys(part for spelling in spellings for part in spelling.split())
        others_parts = _keys(part for spelling in _spellings(others) for part in spelling.split())
        self.theirs = _keys(spellings) | {part for part in parts - others_parts if len(part) > 1}
        # Longer names are matched first and kept, so that erasing 林 leaves 小林 alone.
        longer = {name for name in others_spellings if any(key in name for key in self.theirs)}
        longest_first = sorted(self.theirs | longer, key=len, reverse=True)
        self.pattern = re.compile("|".join(map(_pattern, longest_first)))

    def blot(self, text: str) -> str:
        plain = unicodedata.normalize("NFKC", text)
        folded = "".join(map(_folded, plain))
        found = [m for m in self.pattern.finditer(folded) if search_key(m[0]) in self.theirs]
        for match in reversed(found):
            plain = plain[: match.start()] + BLOT + plain[match.end() :]
        return plain if found else text

    def rewritten(self, rows: Iterable[tuple[Any, str]]) -> list[tuple[Any, str]]:
        """The id and the new text of each row that mentions them."""
        return [(pk, blotted) for pk, text in rows if (blotted := self.blot(text)) != text]

    def mentions(self) -> Iterator[str]:
        """The notes, reasons and other free text that erasing would rewrite."""
        texts = (text for model, field in _free_text() for _pk, text in _written(model, field))
        return (text for text in dict.fromkeys(texts) if self.blot(text) != text)


def erase(member: Member, by: Account | None) -> None:
    """Does nothing to someone who is erased already."""
    with writing() as club, translation.override(club.language):
        member = roster.members_by_id([member.pk])[member.pk]
        blotter = Blotter(member)
        if not blotter.theirs and all(
            _numbered(_FORMER).match(each.name) for each in blotter.people
        ):
            return
        _blot_free_text(blotter)
        _drop_keys(blotter)
        _blot_yakuman(blotter)
        taken = set(Member.objects.values_list("key", flat=True))
        numbered = (gettext(_FORMER) % {"number": n} for n in count(1))
        free_names = (name for name in numbered if match_key(name) not in taken)
        for person, name in zip(blotter.people, free_names, strict=False):
            roster.change_member(
                person, by, name=name, tag="", reading="", nickname="", is_retired=True
            )
        Alias.objects.filter(member__in=blotter.people).delete()
        receipts.forget_wording()
        log("member.erased", by, member=member.pk)
        transaction.on_commit(_empty_write_ahead_log, robust=True)


@cache
def _numbered(*wordings: str) -> re.Pattern[str]:
    """Matches the start of a name that Jancho makes from one of these, in any of its languages."""
    patterns = []
    for language, _label in settings.LANGUAGES:
        with translation.override(language):
            patterns += [re.escape(gettext(each) % {"number": 0}) for each in wordings]
    return re.compile(f"^(?:{'|'.join(patterns)})".replace("0", r"\d+"))


def _free_text() -> Iterator[tuple[type[Model], str]]:
    """A model of any app lists in `free_text` the fields in which people may write a name."""
    yield from ((Revision, "note"), (Change, "reason"))
    for model in apps.get_models():
        yield from ((model, field) for field in getattr(model, "free_text", ()))


def _written(model: type[Model], field: str) -> Iterator[tuple[Any, str]]:
    rows = model._default_manager.filter(**{f"{field}__isnull": False}).exclude(**{field: ""})
    return rows.values_list("pk", field).iterator()


def _blot_free_text(blotter: Blotter) -> None:
    for model, field in _free_text():
        longest = getattr(model._meta.get_field(field), "max_length", None)
        for pk, blotted in blotter.rewritten(_written(model, field)):
            model._default_manager.filter(pk=pk).update(**{field: blotted[:longest]})


def _drop_keys(blotter: Blotter) -> None:
    """A key is unique, so it can't be blotted."""
    for pk, _blotted in blotter.rewritten(_written(Game, "key")):
        Game.objects.filter(pk=pk).update(key=None)


def _blot_yakuman(blotter: Blotter) -> None:
    with_yakuman = Q(entered__has_key="yakuman")
    for revision in Revision.objects.filter(with_yakuman).select_related("rule_version"):
        was_whole = revision.seal == revision.right_seal()
        if _blot_hand_names(revision, blotter):
            revision.seal = revision.right_seal() if was_whole else revision.seal
            revision.save(update_fields=["entered", "seal"])
    for submission in Submission.objects.filter(with_yakuman):
        if _blot_hand_names(submission, blotter):
            submission.save(update_fields=["entered"])


def _blot_hand_names(game: Revision | Submission, blotter: Blotter) -> bool:
    named = [won for won in game.entered["yakuman"] if "name" in won]
    before = [won["name"] for won in named]
    for won in named:
        won["name"] = blotter.blot(won["name"])[: len(won["name"])]
    return before != [won["name"] for won in named]


def _spellings(people: Iterable[Member]) -> list[str]:
    # A one-letter reading or nickname would blot out half of every sentence.
    return [
        spelling
        for person in people
        for spelling in (person.label, person.name, person.reading, person.nickname)
        if len(spelling) > 1 or spelling == person.name
    ]


def _keys(spellings: Iterable[str]) -> set[str]:
    return set(map(search_key, spellings)) - {""}


@cache
def _folded(letter: str) -> str:
    """Always one letter, so that a position in the folded text is the same in the original."""
    key = search_key(letter)
    return key if len(key) == 1 else letter


def _pattern(key: str) -> str:
    spaced = r"\s*".join(map(re.escape, key))
    return rf"(?<![a-z0-9]){spaced}(?![a-z0-9])" if key.isascii() else spaced


def _empty_write_ahead_log() -> None:
    """Old pages, with the name on them, would otherwise stay in the files."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
