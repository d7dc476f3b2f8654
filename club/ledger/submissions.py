"""Games that players send in through the entry link, and staff's decision on them."""

import secrets
from dataclasses import replace
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext_noop

from club.base import hooks
from club.base.text import check_line
from club.ledger import played_at, resends, services, twins
from club.ledger.drafts import draft_revision
from club.ledger.models import MAX_KEY, EntryLink, Revision, Submission
from club.ledger.month_close import check_open
from club.ledger.totals import players_of
from club.members.changes import log_change, write_transaction
from club.members.models import Account
from club.members.roster import members_by_id
from scoring import Game, Refusal

MAX_WAITING = 100
APPROVED, DECLINED = "submission.approved", "submission.declined"
_DECLINED_LISTED_FOR = timedelta(days=62)
_CONTENT = ("day", "time", "at", "table", "players", "entered", "filled", "assignment")
# The same figures within this time are one game, which two of its players sent.
_SHORTEST_GAME = timedelta(minutes=30)


def set_entry_link(is_on: bool, by: Account | None) -> None:
    """Switches the entry link on or off. Switching it on again replaces the old link."""
    with write_transaction():
        EntryLink.objects.all().delete()
        if is_on:
            EntryLink.objects.create(token=secrets.token_urlsafe(12))
        log_change("link.entry_made" if is_on else "link.entry_removed", by)


def waiting() -> list[Submission]:
    return list(Submission.objects.filter(decision=None).select_related("rule_set").order_by("pk"))


def declined_lately() -> list[Submission]:
    """Returns the recently declined submissions, the last declined first."""
    declined = Submission.objects.filter(
        decision__code=DECLINED, decision__at__gte=timezone.now() - _DECLINED_LISTED_FOR
    )
    latest = declined.select_related("rule_set", "decision__by").order_by("-decision")
    return list(latest[:MAX_WAITING])


def submit(entry: services.GameEntry) -> Submission:
    """Queues a game for approval. A resend returns the earlier submission, whatever its state."""
    check_line(entry.key or "", "key", MAX_KEY)
    with write_transaction() as club:
        if earlier := sent_under(entry.key):
            if not _is_same_game(entry, earlier):
                raise resends.key_conflict(entry.key)
            return earlier
        when = played_at.when_played(entry, club, timezone.now())
        played_at.check_has_come(when.day, club.today())
        members = members_by_id(entry.players)
        draft = when.apply_to(draft_revision(entry, when.day, when.time, members))
        check_open([draft.day])
        for check in hooks.GAMES_DRAFTED:
            check([(entry, draft)])
        outcome, key = twins.outcome_of(draft, members), entry.key or secrets.token_hex(16)
        if entry.refuse_twin:
            twins.check_no_twin(outcome, for_players=True)
        for other, _outcome in twins.waiting_twins(outcome):
            is_same_table = other.assignment == draft.assignment
            if (
                is_same_table
                and _is_same_game(entry, other)
                and _is_too_soon_for_another(draft, other)
            ):
                other.repeats.create(key=key)
                return other
        if Submission.objects.filter(decision=None).count() >= MAX_WAITING:
            sentence = gettext_noop(
                "Too many games are waiting for approval. Please tell the staff."
            )
            raise Refusal("too_many", sentence)
        content = {name: getattr(draft, name) for name in _CONTENT}
        return Submission.objects.create(key=key, rule_set=entry.rule_set, **content)


def sent_under(key: str | None) -> Submission | None:
    if not key:
        return None
    sent = Submission.objects.select_related("decision")
    return sent.filter(key=key).first() or sent.filter(repeats__key=key).first()


def _is_same_game(entry: services.GameEntry, earlier: Submission) -> bool:
    sent = resends.figures_by_member(entry.players, entry.game)
    stored = resends.figures_by_member(earlier.players, Game.parse(earlier.entered))
    return (sent, entry.rule_set.pk) == (stored, earlier.rule_set_id)


def _is_too_soon_for_another(draft: Revision, earlier: Submission) -> bool:
    if draft.at and earlier.at:
        return abs(draft.at - earlier.at) < _SHORTEST_GAME
    return draft.day == earlier.day


def decide(
    pk: int,
    approved: bool,
    by: Account | None,
    *,
    refuse_twin: bool = False,
    after_all: bool = False,
) -> bool:
    """Approves or declines. Returns False if the opposite was already decided.

    `after_all` approves a game that was declined.
    """
    code = APPROVED if approved else DECLINED
    is_open = Q(decision=None) | Q(decision__code=DECLINED if approved and after_all else "")
    with write_transaction():
        for submission in Submission.objects.filter(is_open, pk=pk):
            if approved:
                _record(submission, by, refuse_twin)
            submission.decision = log_change(code, by, submission=pk)
            submission.save(update_fields=["decision"])
        return Submission.objects.filter(pk=pk, decision__code=code).exists()


def _record(submission: Submission, by: Account | None, refuse_twin: bool) -> None:
    entry = entry_of(submission)
    first = resends.first_revision(submission.key) if entry.key == submission.key else None
    if first and not resends.is_resend(entry, first):  # A script chose the same key.
        entry = replace(entry, key=None)
    [recorded] = services.record([entry], by)
    if refuse_twin and recorded.is_new:
        check_not_recorded(recorded.revision)


def check_not_recorded(revision: Revision) -> None:
    """Refuses a duplicate of a recorded game. Waiting ones are ignored, so one can be approved."""
    twins.check_no_twin(twins.outcome_of(revision, players_of([revision])), waiting=False)


def entry_of(submission: Submission) -> services.GameEntry:
    """Returns the entry to record. Other apps add what they know through `SUBMISSION_DETAILS`."""
    entry = services.GameEntry(
        players=submission.players,
        game=Game.parse(submission.entered),
        rules=submission.rule_set,
        day=submission.day,
        time=submission.time,
        at=submission.at,
        table=submission.table,
        assignment=submission.assignment,
        for_tournament=bool(submission.assignment),
        filled=submission.filled,
        key=submission.key,
        fees_stated=True,
        is_stored=True,
    )
    for add_details in hooks.SUBMISSION_DETAILS:
        entry = add_details(submission, entry)
    return entry


def preview_revision(submission: Submission) -> Revision:
    """Returns the unsaved revision, or refuses if a rule edit or a merge has made it invalid."""
    entry = entry_of(submission)
    return draft_revision(entry, submission.day, submission.time, members_by_id(entry.players))
