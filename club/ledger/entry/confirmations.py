"""What the typist must confirm before a game that can be read is saved."""

import hashlib
from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _

from club.ledger import services, submissions, twins
from club.ledger.entry.initial import total_token
from club.ledger.entry.validation import GameValidation
from club.ledger.history import RevisionStep, history
from club.ledger.models import Revision
from club.members.roster import members_by_id
from scoring import Game, Refusal
from scoring.figures import show_points


class Confirmation(NamedTuple):
    kind: str
    token: str  # stands for what is asked, so that a tick doesn't cover other figures
    text: str
    answer: str  # beside the box that confirms it
    scores: list[tuple[str, str]] = []  # names and figures to look over
    game: int | None = None
    steps: list[RevisionStep] = []


def figures_token(reading: GameValidation) -> str:
    game = reading.game
    who = [reading.slip.columns[column].member for column in reading.seated]
    figures = game and (game.points or game.stated_results)
    return hashlib.sha256(
        repr(sorted(zip(map(str, who), figures or (), strict=False))).encode()
    ).hexdigest()[:12]


def needed_confirmations(reading: GameValidation) -> Iterator[Confirmation]:
    """All but a twin, which the ledger looks for itself as it writes."""
    game, kept = reading.game, reading.kept
    if kept and reading.slip.seen != kept.number:
        yield _changed_meanwhile(reading, kept)
    if game is None:
        return
    if reading.wrong_total:
        answer = _("Save it although it doesn’t add up")
        yield Confirmation("total", total_token(game), reading.wrong_total, answer)
    if text := _why_look_again(reading, game):
        names = (reading.seating.names[column] for column in reading.seated)
        figures = map(show_points, game.points) if game.points else game.stated_results or ()
        scores = list(zip(names, map(str, figures), strict=True))
        yield Confirmation("scores", figures_token(reading), text, _("These are right"), scores)
    if _still_counts(reading.slip.replaces):
        text = _("The game that this one replaces could not be taken back, and still counts.")
        yield Confirmation(
            "replaced", reading.slip.replaces, text, _("Save this as a further game")
        )


def twin_confirmation(reading: GameValidation) -> Confirmation | None:
    if (entry := reading.entry) is None:
        return None
    members, kept = members_by_id(entry.players), reading.kept
    try:
        outcome = twins.outcome_of(
            services.draft(entry, reading.day, reading.time, members), members
        )
        was = twins.outcome_of(kept, members_by_id(kept.players)) if kept else None
        twins.check_no_twin(outcome._replace(game=was.game if was else None), was=was)
    except Refusal as refusal:
        if refusal.code == "twin":
            text, game = twins.TwinQuestion.of(refusal)
            return Confirmation(
                "twin", figures_token(reading), text, _("This is another game"), game=game
            )
    return None


def is_day_in_doubt(reading: GameValidation) -> bool:
    """A day that was set before today began may have been left there by accident."""
    slip = reading.slip
    is_other_day = reading.day != reading.saved_on and not reading.kept
    return is_other_day and slip.dated_on not in ("", str(reading.saved_on))


def _why_look_again(reading: GameValidation, game: Game) -> str:
    if reading.slip.check_columns:
        return _("Check that each score stands under the right name.")
    is_unedited = reading.kept and reading.kept.played.points == game.points
    if is_unedited or not (reading.scores and reading.scores.is_doubtful and game.points):
        return ""
    if reading.filled is not None and game.points[reading.seated.index(reading.filled)] <= 0:
        name = reading.seating.names[reading.filled]
        return _("The blank leaves %(name)s with nothing or less. Check the scores.") % {
            "name": name
        }
    return _("Check that the scores were read as you meant them.")


def _changed_meanwhile(reading: GameValidation, kept: Revision) -> Confirmation:
    steps = [
        each for each in history(kept.game_id) if each.revision.number > (reading.slip.seen or 0)
    ]
    text = _("Someone changed this game after you opened it.")
    return Confirmation(
        "stale", str(kept.number), text, _("Replace that with my version"), steps=steps
    )


def _still_counts(key: str) -> bool:
    if not key:
        return False
    if sent := submissions.sent_under(key):
        return not (sent.decision and sent.decision.code == submissions.DECLINED)
    return Revision.objects.counted().filter(game__key=key).exists()
