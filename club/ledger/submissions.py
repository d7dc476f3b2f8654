"""Games that players send in through the entry link, and staff's decision on them."""

import secrets

from django.utils.translation import gettext_noop

from club.base.parts import modules_named
from club.base.text import check_line
from club.ledger import door
from club.ledger.closing import check_open
from club.ledger.models import MAX_KEY, EntryLink, Revision, Submission
from club.members.journal import log, writing
from club.members.models import Account
from club.members.roster import members_by_id
from scoring import Game, Refusal

MAX_WAITING = 100


def set_entry_link(is_on: bool, by: Account | None) -> None:
    """Switching it on again replaces the link, and the old one stops working."""
    with writing():
        EntryLink.objects.all().delete()
        if is_on:
            EntryLink.objects.create(token=secrets.token_urlsafe(12))
        log("link.entry_made" if is_on else "link.entry_removed", by)


def waiting() -> list[Submission]:
    return list(Submission.objects.filter(decision=None).select_related("rule_set").order_by("pk"))


def submit(entry: door.Entry) -> Submission:
    """A game that is resent, or sent by a second player while it waits, is kept once."""
    check_line(entry.key or "", "key", MAX_KEY)
    with writing() as club:
        draft = door.draft(entry, *door.day_and_time(entry, club), members_by_id(entry.players))
        content = {name: getattr(draft, name) for name in ("day", "table", "players", "entered")}
        queue, resent = waiting(), Submission.objects.filter(key=entry.key)
        for earlier in [*resent, *queue]:
            if all(getattr(earlier, name) == value for name, value in content.items()):
                return earlier
        check_open([draft.day])
        if len(queue) >= MAX_WAITING:
            sentence = gettext_noop(
                "Too many games are waiting for approval. Please tell the staff."
            )
            raise Refusal("too_many", sentence)
        key = entry.key if entry.key and not resent else secrets.token_hex(16)
        more = {"rule_set": entry.rule_set, "time": draft.time, "filled": draft.filled}
        return Submission.objects.create(key=key, **content, **more)


def decide(pk: int, approved: bool, by: Account | None) -> bool:
    """Only the first decision counts. False if that was the opposite one."""
    code = "submission.approved" if approved else "submission.declined"
    with writing():
        for submission in Submission.objects.filter(pk=pk, decision=None):
            if approved:
                door.record([entry_of(submission)], by)
            submission.decision = log(code, by, submission=pk)
            submission.save(update_fields=["decision"])
        return Submission.objects.filter(pk=pk, decision__code=code).exists()


def entry_of(submission: Submission) -> door.Entry:
    """An app that sent the game in adds what only it knows, in its module `sent_in`."""
    entry = door.Entry(
        players=submission.players,
        game=Game.parse(submission.entered),
        rules=submission.rule_set,
        day=submission.day,
        time=submission.time,
        table=submission.table,
        filled=submission.filled,
    )
    for app in modules_named("sent_in"):
        entry = app.as_played(submission, entry)
    return entry


def as_it_would_be(submission: Submission) -> Revision:
    """Raises `Refusal` where a rule edit or a merge has made the game impossible since."""
    entry = entry_of(submission)
    return door.draft(entry, submission.day, submission.time, members_by_id(entry.players))
