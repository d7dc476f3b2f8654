"""A tournament's penalties, which are adjustments that belong to it and to one of its rounds."""

from django.utils.translation import gettext_noop

from club.ledger.adjustments import adjust, void_adjustment
from club.ledger.models import Adjustment
from club.members.changes import write_transaction
from club.members.models import Account, Member
from club.seasons.models import Competition
from club.seasons.own_rounds import entrants_by_member, own_penalties
from club.seasons.services import reload_unfinished
from club.seasons.tournament_games import stays_out
from scoring import Refusal
from scoring.standings import TotalAndMarks


def give_penalty(
    tournament: Competition,
    member: Member,
    number: int,
    amount: TotalAndMarks,
    by: Account | None,
    reason: str,
) -> Adjustment:
    """`number` is the round's, and `amount` is added, so it is negative unless it is a bonus."""
    with write_transaction() as club:
        stored = reload_unfinished(tournament)
        if member.current_id not in entrants_by_member(stored):
            sentence = gettext_noop("%(name)s is not an entrant of “%(tournament)s”.")
            values = {"name": member.label, "tournament": stored.name}
            raise Refusal("bad_input", sentence, field="member", **values)
        drawn = stored.own_rounds.filter(number=number).first()
        penalty = Adjustment(
            member=member,
            rule_set=stored.rule_set,
            day=min(drawn.day if drawn else stored.first, club.today()),
            competition=stored,
            round=number,
            stays_out=stays_out(stored, number),
            **amount._asdict(),
        )
        return adjust(penalty, by, reason)


def void_penalty(tournament: Competition, pk: int, by: Account | None) -> None:
    with write_transaction():
        if own_penalties(reload_unfinished(tournament)).filter(pk=pk).exists():
            void_adjustment(pk, by)
