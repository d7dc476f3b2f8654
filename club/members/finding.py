"""Whom the picker offers for what was typed. It never loads more than a page of members."""

import re
from itertools import chain
from typing import NamedTuple

from django.db.models import Case, F, Func, Q, QuerySet, When
from django.db.models.functions import Coalesce, Left, Length, Right

from club.base import hooks
from club.base.text import match_key, member_key, search_key
from club.members import roster
from club.members.access import ClubRequest
from club.members.models import Club, Member
from club.members.names import as_seen
from club.members.walk_ins import without_earlier

SHOWN = 50
_MOST_RANKED = 150  # of the newest matches, so that one common letter doesn't sort the whole roster


class Found(NamedTuple):
    """The members are as the reader sees them. `exact` is the one whom Enter takes."""

    members: list[Member]
    has_more: bool
    exact: Member | None


def likely_members(most: int = SHOWN) -> list[Member]:
    """Tonight's and recent players, then the newest members. In a small club that is everyone."""
    members = without_earlier(roster.search_members().filter(is_retired=False), Club.load())
    return _likeliest(members, _recency(), most)


def find(request: ClubRequest, text: str, *, with_retired: bool) -> Found:
    """Only staff find someone by more than a viewer sees of them, or by a part of a number."""
    if text and (certain := _identified(request, text)):
        if certain.is_withdrawn or (certain.is_retired and not with_retired):
            return Found([], False, None)
        return Found([seen := as_seen(request, certain)], False, seen)
    return _search(request, text, with_retired)


def _search(request: ClubRequest, text: str, with_retired: bool) -> Found:
    recency = _recency()
    matches = without_earlier(_matches(request, text), request.club, text)
    if not (with_retired and text):
        matches = matches.filter(is_retired=False)
    if text:
        page = _best(matches, recency, _bearers(request, text), search_key(text))
    else:
        page = _likeliest(matches, recency, SHOWN + 1)
    seen = sorted(
        roster.in_reading_order(as_seen(request, each) for each in page[:SHOWN]),
        key=lambda each: (
            each.is_retired,
            not _begins_with(each, text),
            recency.get(each.pk, len(recency)),
        ),
    )
    has_more = len(page) > SHOWN
    meant = _named(seen, text, is_everyone=not has_more)
    listed = list(dict.fromkeys([*meant, *seen]))
    return Found(listed, has_more, meant[0] if len(meant) == 1 else None)


def _recency() -> dict[int, int]:
    # The higher apps know who is here now, and the ledger only who has played.
    ids = dict.fromkeys(chain.from_iterable(each() for each in reversed(hooks.LIKELY_PLAYERS)))
    return {pk: position for position, pk in enumerate(ids)}


def _hides_names(request: ClubRequest) -> bool:
    return request.club.nicknames_only and not request.is_staff


def _matches(request: ClubRequest, text: str) -> QuerySet[Member]:
    """With `words`: what this reader may search of `search` (label, reading, nickname, number)."""
    if request.is_staff or not text:
        return roster.search_members(text).alias(words=F("search"))
    words: Func = Left("search", Length("search") - Coalesce(Length("number_key"), 0))
    members = roster.search_members()
    if _hides_names(request):
        words = Right(words, Length("nickname_key") + 1)  # with a space beside it
        members = members.filter(nickname_key__gt="")  # Cutting up everyone's words is slow.
    key = search_key(text)
    # The first condition only spares most rows the second.
    return members.alias(words=words).filter(Q(search__contains=key), Q(words__contains=key))


def _likeliest(members: QuerySet[Member], recency: dict[int, int], most: int) -> list[Member]:
    latest = [*recency][: 2 * most]  # Some have retired.
    recent = sorted(members.filter(pk__in=latest).order_by(), key=lambda each: recency[each.pk])
    others = members.exclude(pk__in=latest).order_by("-pk")[: max(most - len(recent), 0)]
    return [*recent, *others][:most]


def _bearers(request: ClubRequest, text: str) -> list[int]:
    """Those who have it as a whole name, reading or nickname that the reader may see."""
    whole = Q(nickname_key=match_key(text))
    if not _hides_names(request):
        whole |= Q(key=member_key(text)) | Q(name_key=member_key(text))
        whole |= Q(sort_key=search_key(text))
    return list(Member.objects.filter(whole).values_list("pk", flat=True)[:_MOST_RANKED])


def _best(
    matches: QuerySet[Member], recency: dict[int, int], bearers: list[int], key: str
) -> list[Member]:
    """One more than a page. The choice never goes by reading, which may be hidden."""
    newest = list(matches.order_by("-pk").values_list("pk", flat=True)[:_MOST_RANKED])
    if len(newest) <= SHOWN:
        return list(Member.objects.filter(pk__in=newest))
    rank = Case(
        When(Q(words__startswith=f"{key} ") | Q(words__contains=f" {key} "), then=0),
        When(pk__in=recency, then=1),
        When(Q(words__startswith=key) | Q(words__contains=f" {key}"), then=2),
        default=3,
    )
    ranked = matches.filter(pk__in={*newest, *recency, *bearers})
    return list(ranked.order_by(rank, "is_retired", "-pk")[: SHOWN + 1])


def _identified(request: ClubRequest, text: str) -> Member | None:
    """Whose card or roster number it is, or whose label where that is made from the id."""
    if certain := roster.find_by_card(text) or roster.find_by_number(text):
        return certain
    if _hides_names(request) and (made := re.search(r"(?<![0-9])[0-9]{1,9}$", match_key(text))):
        member = roster.members_by_id([int(made[0])]).get(int(made[0]))
        return member if member and as_seen(request, member).key == match_key(text) else None
    return None


def _named(members: list[Member], text: str, *, is_everyone: bool) -> list[Member]:
    """Those whose whole name it is, or else whose reading, nickname, surname or given name."""
    for key in (match_key, member_key):
        if named := [each for each in members if key(each.label) == key(text)]:
            return named
    if not text or not is_everyone or match_key(text).isdecimal():
        return []
    return [each for each in members if search_key(text) in _words_for(each)]


def _begins_with(member: Member, text: str) -> bool:
    return not text or any(word.startswith(search_key(text)) for word in _words_for(member))


def _words_for(member: Member) -> set[str]:
    spellings = (member.name, member.reading, member.nickname)
    return {search_key(word) for word in (*spellings, *" ".join(spellings).split())}
