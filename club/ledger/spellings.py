"""The ways in which a member's name may have been written, for erasing them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, reduce
from operator import or_

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import translation
from django.utils.translation import gettext, gettext_noop

from club.ledger.redaction import Erasure, Spelling, fold, script_runs, without_selectors
from club.members.models import Alias, Member, entries_of

FORMER, _GUEST = gettext_noop("Former member %(number)s"), "Guest %(number)s"
_LETTERS_SOUGHT = 5
_KINDS = ("added", "name", "short", "guess")
_KANJI = re.compile("[々\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]+")
# Where the surname of an unspaced name may end, by the name's length.
_SURNAME_LENGTHS = {3: (2, 1), 4: (2, 3), 5: (2, 3), 6: (3,)}


def erasure_of(member: Member, added: Iterable[str] = ()) -> Erasure:
    """The erasure that is offered before any line is ticked. `added` are the owner's spellings."""
    entries = entries_of(member.current_id)
    return erasure_of_entries(frozenset(entries.values_list("pk", flat=True)), added)


def erasure_of_entries(members: frozenset[int], added: Iterable[str]) -> Erasure:
    spellings = [Spelling(text, "added") for text in added if fold(text)]
    spellings += own_spellings(Member.objects.filter(pk__in=members))
    keys = {fold(each.text) for each in spellings}
    others = set()
    bearers = defaultdict(set)
    for each in _who_may_hold(keys, but=members):
        for spelling in _spellings(each):
            # The 久保 of 大久保 is too wild a guess to protect.
            if spelling.kind != "guess" or _is_likely(spelling.text, each.name):
                bearers[fold(spelling.text)].add(each.pk)
            if spelling.kind != "guess":
                others.add(spelling.text)
    theirs = [
        each._replace(shared_with=frozenset(bearers.get(fold(each.text), ())))
        for each in dict.fromkeys(spellings)
    ]
    longer = (name for name in others if any(map(fold(name).__contains__, keys)))
    return Erasure(members, tuple(theirs), frozenset(longer))


def own_spellings(entries: QuerySet[Member]) -> list[Spelling]:
    """The surest kind first."""
    found = (
        x for each in entries.order_by("pk").prefetch_related("aliases") for x in _spellings(each)
    )
    return sorted(found, key=lambda each: _KINDS.index(each.kind))


def _who_may_hold(keys: set[str], but: frozenset[int]) -> Iterator[Member]:
    """Everyone with a spelling that holds a key, and a few more. Spelling out all is slow."""
    wanted = re.compile("|".join(map(re.escape, keys)) or "(?!)")
    # Their letters only, as a selector may stand between them, and a tag on either side of a name.
    likely = Member.objects.filter(reduce(or_, map(_has_letters_of, _shortest(keys)), Q(pk=0)))
    ids = {
        pk
        for pk, search, name, tag in likely.values_list("pk", "search", "name", "tag")
        if wanted.search(without_selectors(search))
        or (tag and wanted.search(fold(f"{tag}の{name}{tag}")))
    }
    aliases = Alias.objects.values_list("member", "spelling")
    ids |= {pk for pk, spelling in aliases if wanted.search(fold(spelling))}
    return iter(Member.objects.prefetch_related("aliases").in_bulk(ids - but).values())


def _shortest(keys: set[str]) -> list[str]:
    """Without those that hold another."""
    return [key for key in keys if not any(other in key for other in keys - {key})]


def _has_letters_of(key: str) -> Q:
    letters = [letter for letter in key if letter not in "の\0"][:_LETTERS_SOUGHT]
    return Q(*(("search__contains", letter) for letter in letters or [""]))


def former_members() -> list[Member]:
    """Those who have one of the names that erasing gives."""
    starts = (Q(name__startswith=each.partition("%")[0]) for each in _in_every_language(FORMER))
    named = Member.objects.filter(reduce(or_, starts), merged_into=None)
    return [each for each in named if is_former(each.name)]


def is_erased(member: Member) -> bool:
    return is_former(member.name) and not any(_spellings(member))


def is_former(name: str) -> bool:
    """Whether it is one of the names that erasing gives."""
    return bool(_numbered(FORMER).match(name))


def _spellings(member: Member) -> Iterator[Spelling]:
    former = [alias.spelling for alias in member.aliases.all()]
    # Or erasing "Former member 1" would redact the word "member" in everyone's notes.
    names = [name for name in (member.name, *former) if not _numbered(FORMER, _GUEST).match(name)]
    if member.tag and member.name in names:
        tagged = (member.label, member.name + member.tag, f"{member.tag}の{member.name}")
        yield from (Spelling(text, "name") for text in tagged)
    for name in names:
        yield Spelling(name, "name")
        untagged = re.sub(r"\s*[(（].*[)）]$", "", name) or name  # A former name holds its tag.
        yield from (Spelling(word, "short") for word in (untagged, *untagged.split()))
        yield from (Spelling(part, "guess") for part in _guessed_parts(untagged))
    for text in filter(None, (member.reading, member.nickname)):
        yield from (Spelling(word, "short") for word in (text, *text.split()))


def _guessed_parts(name: str) -> list[str]:
    """The surname and given name of a Japanese name that is written with no space."""
    if len(name.split()) > 1 or not _KANJI.match(name):
        return []
    if not _KANJI.fullmatch(name):
        surname = script_runs(name)[0]
        return [surname, name.removeprefix(surname)]
    cuts = _SURNAME_LENGTHS.get(len(name), ())
    return [part for cut in cuts for part in (name[:cut], name[cut:])]


def _is_likely(part: str, name: str) -> bool:
    return len(part) > 1 and (name.startswith(part) or len(name) > 3)


@cache
def _numbered(*wordings: str) -> re.Pattern[str]:
    """Matches the start of a name that Jancho makes from one of these, in any of its languages."""
    patterns = (re.escape(each % {"number": 0}) for each in _in_every_language(*wordings))
    return re.compile(f"^(?:{'|'.join(patterns)})".replace("0", r"\d+"))


def _in_every_language(*wordings: str) -> list[str]:
    found: list[str] = []
    for language, _label in settings.LANGUAGES:
        with translation.override(language):
            found += map(gettext, wordings)
    return found
