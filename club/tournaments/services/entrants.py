"""A tournament's entry list: who is on it, their numbers, teams and the like."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from django.db.models import Q
from django.utils.translation import gettext_noop

from club.base.text import check_name, match_key, member_key
from club.ledger.models import MAX_TABLE, Adjustment
from club.members.changes import log_change
from club.members.models import Account, Member, entries_of
from club.members.roster import add_members, check_new_number
from club.seasons.models import MAX_COUNTRY, MAX_TEAM_NAME, Competition, Entrant, Membership
from club.seasons.selectors import teams_in
from club.tournaments.progress import Progress, changing
from scoring import Refusal

MAX_NUMBER = 9999
_DETAILS = ("number", "country", "handicap", "fixed_table", "is_filler")


class Entry(NamedTuple):
    who: Member | str  # a name makes a new guest, with any `reading` and `member_number`
    details: Mapping[str, Any] = {}  # those of `_DETAILS` to change, and `team` as a name


def check_size(tournament: Competition, entrants: int) -> None:
    if entrants > (most := MAX_TABLE * tournament.players):
        sentence = gettext_noop("A tournament can have at most %(most)s entrants.")
        raise Refusal("bad_input", sentence, most=most)


def enter(tournament: Competition, entries: Sequence[Entry], by: Account | None) -> int:
    """Adds entrants, or changes those who are on the list. Returns how many are new."""
    with changing(tournament) as now:
        check_size(tournament, len(entries))
        listed, teams = dict(now.entrants), {}
        is_the_day = any(each.is_checked_in for each in listed.values())
        changed, guests = {}, _guests(entries, by)
        for who, details in entries:
            member = guests[member_key(who)] if isinstance(who, str) else who
            new = Entrant(competition=tournament, member=member, country=member.country)
            new.is_checked_in = is_the_day  # Whoever is added during check-in stands at the desk.
            changed[member.pk] = entrant = listed.setdefault(member.pk, new)
            for name in details.keys() & _DETAILS:
                setattr(entrant, name, details[name])
            check_name(entrant.country, "country", MAX_COUNTRY)
            if "team" in details:
                teams[member.pk] = details["team"]
        _check_list(tournament, list(listed.values()))
        _give_numbers(list(changed.values()), list(listed.values()))
        Entrant.objects.bulk_update([each for each in changed.values() if each.pk], _DETAILS)
        Entrant.objects.bulk_create(each for each in changed.values() if not each.pk)
        _set_teams(tournament, teams)
        added = len(listed) - len(now.entrants)
        _log_entered(tournament, list(changed), added, by)
    return added


def may_remove(progress: Progress, pk: int) -> bool:
    """Whether the entrant has left no trace: no seat, and no penalty."""
    penalties = Adjustment.everything.filter(competition=progress.tournament, voided=None)
    is_seated = any(pk in each.plan.playing for each in progress.rounds)
    return not (is_seated or penalties.filter(member__in=entries_of(pk)).exists())


def remove(tournament: Competition, pk: int, by: Account | None) -> None:
    with changing(tournament) as now:
        if not may_remove(now, pk):
            sentence = gettext_noop("They have a seat or a penalty by now. Withdraw them instead.")
            raise Refusal("stale", sentence)
        tournament.entrants.filter(member__in=entries_of(pk)).delete()
        _set_teams(tournament, {pk: ""})
        log_change("tournament.entrant_removed", by, season=tournament.pk, member=pk)


def _guests(entries: Sequence[Entry], by: Account | None) -> dict[str, Member]:
    """Adds those who are only named, and returns them by key."""
    named = {
        member_key(who): {
            "name": who,
            "reading": details.get("reading", ""),
            "number": details.get("member_number", ""),
            "is_guest": True,
        }
        for who, details in entries
        if isinstance(who, str)
    }
    known = Member.objects.in_bulk(named, field_name="key")
    new = [guest for key, guest in named.items() if key not in known]
    for guest in new:
        check_new_number(guest["number"])
    add_members(new, by)
    return {
        key: each.current for key, each in Member.objects.in_bulk(named, field_name="key").items()
    }


def _check_list(tournament: Competition, listed: list[Entrant]) -> None:
    playing = [each for each in listed if not (each.is_withdrawn or each.is_filler)]
    check_size(tournament, len(playing))
    sentences = {
        "number": gettext_noop("%(names)s would have the same number, %(value)s."),
        "fixed_table": gettext_noop("%(names)s can’t both keep table %(value)s."),
    }
    for field, sentence in sentences.items():
        values = Counter(filter(None, (getattr(each, field) for each in listed)))
        for value in (value for value, times in values.items() if times > 1):
            names = " / ".join(e.member.label for e in listed if getattr(e, field) == value)
            raise Refusal("bad_input", sentence, field=field, names=names, value=value)


def _give_numbers(changed: list[Entrant], listed: list[Entrant]) -> None:
    """The lowest that are free, so that a plan made for 1 to N fits. A filler has none."""
    taken = {each.number for each in listed}
    free = (number for number in count(1) if number not in taken)
    for entrant in changed:
        entrant.number = None if entrant.is_filler else entrant.number or next(free)


def _set_teams(tournament: Competition, names: Mapping[int, str]) -> None:
    """Moves each member into the team of that name, or into none. A team with nobody goes."""
    if not names:
        return
    teams = {match_key(team.name): team for team in teams_in(tournament)}
    for name in dict.fromkeys(names.values()):
        check_name(name, "team", MAX_TEAM_NAME)
        if key := match_key(name):
            teams[key] = teams.get(key) or tournament.teams.create(name=name)
    theirs = Q(member__in=names) | Q(member__merged_into__in=names)
    Membership.objects.filter(theirs, team__season=tournament).delete()
    Membership.objects.bulk_create(
        Membership(team=teams[key], member_id=pk) for pk in names if (key := match_key(names[pk]))
    )
    tournament.teams.filter(roster=None).update(is_removed=True)


def _log_entered(tournament: Competition, ids: list[int], added: int, by: Account | None) -> None:
    if len(ids) == 1:
        code = "tournament.entrant_added" if added else "tournament.entrant_changed"
        log_change(code, by, season=tournament.pk, member=ids[0])
    elif ids:
        log_change("tournament.entered", by, season=tournament.pk, players=len(ids), count=added)
