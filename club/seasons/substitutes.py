"""Marking who sat in for whom. The game itself stays under the name of the one who played."""

from typing import Any

from django.db.models import QuerySet
from django.utils.translation import gettext_noop

from club.ledger.models import Result, Revision
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Member, current_member
from club.members.roster import members_by_id
from club.seasons.models import Competition, Substitution
from club.seasons.selectors import substitutions_in
from scoring import Refusal


def mark_substitute(game: int, substitute: Member, absent: Member, by: Account | None) -> None:
    with write_transaction():
        members = members_by_id([substitute.pk, absent.pk])
        substitute, absent = members[substitute.pk], members[absent.pk]
        standing = substitutions_in([game])
        if standing.get((game, substitute.pk)) == absent.pk:
            return
        seated = set(Result.objects.filter(game=game).values_list("member", flat=True))
        if substitute.pk not in seated:
            sentence = gettext_noop("%(name)s has no seat in this game.")
            raise Refusal("bad_input", sentence, field="substitute", name=substitute.label)
        if absent.pk in (*seated, *standing.values()):
            sentence = gettext_noop("%(name)s already has a seat in this game.")
            raise Refusal("bad_input", sentence, field="absent", name=absent.label)
        change = log_change(
            "season.substituted", by, game=game, member=substitute.pk, absent=absent.pk
        )
        # Also those that a correction made lapse, which another could otherwise bring back.
        for earlier in (_marks(game, "substitute", substitute), _marks(game, "absent", absent)):
            earlier.update(withdrawn=change)
        Substitution.objects.create(
            game_id=game, substitute=substitute, absent=absent, change=change
        )


def unmark_substitute(game: int, substitute: Member, by: Account | None) -> None:
    with write_transaction():
        for mark in _marks(game, "substitute", substitute):
            who: dict[str, Any] = {"member": mark.substitute_id, "absent": mark.absent_id}
            mark.withdrawn = log_change("season.unsubstituted", by, game=game, **who)
            mark.save(update_fields=["withdrawn"])


def _marks(game: int, role: str, member: Member) -> QuerySet[Substitution]:
    standing = Substitution.objects.filter(game=game, withdrawn=None)
    return standing.alias(who=current_member(role)).filter(who=member.pk)


def seasons_of(game: Revision) -> list[Competition]:
    """Returns the seasons whose days and rule sets include this game."""
    around = Competition.objects.listed().filter(first__lte=game.day, last__gte=game.day)
    return [season for season in around if season.takes(game.day, game.rule_version.rule_set)]
