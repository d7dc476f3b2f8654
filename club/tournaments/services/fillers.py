"""Fillers (黒子), who complete a table and take no rank. Call these under the write lock."""

from collections.abc import Collection, Iterator, Sequence
from itertools import chain, count, islice

from django.utils import translation
from django.utils.translation import gettext, gettext_noop

from club.base.text import member_key
from club.members.models import Account, Club, Member
from club.members.roster import add_member
from club.tournaments.progress import Progress
from scoring import Refusal


def call_fillers(
    progress: Progress,
    needed: int,
    by: Account | None,
    *,
    chosen: Sequence[Member] = (),
    busy: Collection[int] = (),
) -> list[int]:
    """Returns that many fillers' ids: the `chosen`, then those it has, then nameless ones."""
    for member in chosen:
        if member.pk in progress.entrants and not progress.entrants[member.pk].is_filler:
            sentence = gettext_noop("%(name)s is an entrant, and so can’t be a filler.")
            raise Refusal("bad_input", sentence, field="fillers", name=member.label)
    known = dict.fromkeys([*(member.pk for member in chosen), *progress.fillers])
    nameless = _nameless({*progress.entrants, *known}, by)
    called = list(islice((pk for pk in chain(known, nameless) if pk not in busy), needed))
    for pk in called:
        if pk not in progress.fillers:
            values = {"is_filler": True, "is_withdrawn": False}
            progress.tournament.entrants.update_or_create(member_id=pk, defaults=values)
    return called


def _nameless(taken: Collection[int], by: Account | None) -> Iterator[int]:
    """The guests "Filler 1" and so on, whom all tournaments share."""
    for number in count(1):
        with translation.override(Club.load().language):
            name = gettext("Filler %(number)s") % {"number": number}
        member = Member.objects.filter(key=member_key(name)).first()
        member = member or add_member(name, by, is_guest=True, pays_no_fee=True)
        if member.is_guest and not member.merged_into_id and member.pk not in taken:
            yield member.pk
