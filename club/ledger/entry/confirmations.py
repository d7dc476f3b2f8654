"""What the user must confirm before a valid game is saved."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from club.base.text import fingerprint
from club.ledger import submissions, twins
from club.ledger.entry.validation import GameValidation
from club.ledger.history import RevisionStep, history
from club.ledger.models import Revision
from club.ledger.past_totals import totals_holding
from club.ledger.played_at import when_played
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


def total_token(game: Game) -> str:
    """Returns the value of the checkbox that accepts a wrong total. It changes with the total."""
    sums = (game.points, [game.deposits], game.stated_results, game.stated_marks)
    return "/".join(f"{sum(figures or ()):.1f}" for figures in sums)


def figures_token(validation: GameValidation) -> str:
    """Returns the value of a checkbox that accepts these players' figures, and no others."""
    game = validation.game
    who = [validation.form_data.columns[column].member for column in validation.seated]
    figures = game and (game.points or game.places or game.stated_results)
    return fingerprint(sorted(zip(map(str, who), figures or (), strict=False)))


def needed_confirmations(validation: GameValidation) -> Iterator[Confirmation]:
    """Yields what must be confirmed, except a duplicate, which `services` checks as it writes."""
    game, kept = validation.game, validation.kept
    if kept and validation.form_data.seen != kept.number:
        yield _changed_meanwhile(validation, kept)
    if game is None:
        return
    if validation.wrong_total:
        answer = _("Save it although it doesn’t add up")
        yield Confirmation("total", total_token(game), validation.wrong_total, answer)
    if text := _why_check_scores(validation, game):
        names = (validation.players.names[column] for column in validation.seated)
        figures = map(show_points, game.points) if game.points else game.stated_results or ()
        scores = list(zip(names, map(str, figures), strict=True))
        yield Confirmation("scores", figures_token(validation), text, _("These are right"), scores)
    if covered := _in_past_totals(validation):
        text = _("A past total of %(names)s covers this day. If it has this game, it counts twice.")
        answer = _("This game is not in that total")
        yield Confirmation("past", str(validation.day), text % {"names": covered}, answer)
    if _still_counts(validation.form_data.replaces):
        text = _("The game that this one replaces could not be taken back, and still counts.")
        yield Confirmation(
            "replaced", validation.form_data.replaces, text, _("Save this as a further game")
        )


def twin_confirmation(validation: GameValidation, *, for_players: bool) -> Confirmation | None:
    entry, kept = validation.entry, validation.kept
    if entry is None or validation.settlement is None:
        return None
    scores = twins.scores_by_member(entry.players, entry.game, validation.settlement)
    was = twins.outcome_of(kept, members_by_id(kept.players)) if kept else None
    time = validation.time if kept else when_played(entry, validation.club, timezone.now()).time
    by_places = not validation.rules.count_points
    outcome = twins.GameOutcome(was.game if was else None, validation.day, time, scores, by_places)
    try:
        twins.check_no_twin(outcome, was=was, for_players=for_players)
    except Refusal as refusal:
        text, game = twins.TwinQuestion.of(refusal)
        answer = _("This is another game")
        return Confirmation("twin", figures_token(validation), text, answer, game=game)
    return None


def needs_day_confirmed(validation: GameValidation) -> bool:
    """Whether the form has another day, set before today, and so perhaps left by accident."""
    form_data = validation.form_data
    is_other_day = validation.day != validation.saved_on and not validation.kept
    return is_other_day and form_data.dated_on not in ("", str(validation.saved_on))


def _why_check_scores(validation: GameValidation, game: Game) -> str:
    if validation.form_data.check_columns and not game.places:
        return _("Check that each score stands under the right name.")
    is_unedited = validation.kept and validation.kept.played.points == game.points
    if is_unedited or not (validation.scores and validation.scores.is_doubtful and game.points):
        return ""
    filled = validation.filled
    if filled is not None and game.points[validation.seated.index(filled)] <= 0:
        name = validation.players.names[filled]
        return _("The blank leaves %(name)s with nothing or less. Check the scores.") % {
            "name": name
        }
    return _("Check that the scores were read as you meant them.")


def _in_past_totals(validation: GameValidation) -> str:
    """The names of the players whose past total may have this game. A correction asks only anew."""
    entry, kept = validation.entry, validation.kept
    if entry is None or (kept and kept.day == validation.day):
        return ""
    held = totals_holding(validation.day, len(entry.players), entry.players)
    ids = {each.member.current_id for each in held}
    seats = zip(entry.players, validation.seated, strict=True)
    return " / ".join(validation.players.names[column] for pk, column in seats if pk in ids)


def _changed_meanwhile(validation: GameValidation, kept: Revision) -> Confirmation:
    steps = [
        each
        for each in history(kept.game_id)
        if each.revision.number > (validation.form_data.seen or 0)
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
