"""A game's revisions, and what each one changed for whom."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from club.base.dates import show_time
from club.ledger.events import events_of
from club.ledger.games import SettledGame, settled
from club.ledger.models import Revision
from club.members.models import Member
from scoring.figures import show_points
from scoring.standings.measures import MEASURES


class ResultChange(NamedTuple):
    member: Member
    points: int
    marks: int


@dataclass(frozen=True)
class RevisionStep:
    revision: Revision
    action: str
    edits: list[tuple[str, str, str]]  # what, before, after
    moves: list[ResultChange]


def history(game_id: int) -> list[RevisionStep]:
    """Returns what each of the game's revisions changed, newest first."""
    revisions = Revision.objects.filter(game_id=game_id).order_by("number")
    games = settled(revisions.select_related("change__by", "rule_version__rule_set"))
    return [step(before, after) for before, after in zip([None, *games], games, strict=False)][::-1]


def step(before: SettledGame | None, after: SettledGame) -> RevisionStep:
    if before is None:
        is_imported = after.revision.change.code == "game.imported"
        action = _("Imported") if is_imported else _("Entered")
        return RevisionStep(after.revision, action, [], moves([], [after]))
    old, new = _by_label(_facts(before)), _by_label(_facts(after))
    edits = [
        (what, old.get(what, ""), new.get(what, ""))
        for what in old | new
        if old.get(what, "") != new.get(what, "")
    ]
    actions = {
        "game.voided": _("Voided"),
        "game.imported": _("Corrected by an import"),
        "game.import_undone": _("Voided") if after.revision.void else _("Correction undone"),
        "game.reinstated": _("Reinstated"),
        "game.kept_out": _("Taken out of the club’s standings"),
        "game.let_in": _("Put into the club’s standings"),
        "game.resettled": _("Settled again"),
        "game.recharged": _("Charged again"),
        "game.resettling_undone": _("Settled as before"),
    }
    action = actions.get(after.revision.change.code, _("Corrected"))
    return RevisionStep(after.revision, action, edits, moves([before], [after]))


def moves(before: Iterable[SettledGame], after: Iterable[SettledGame]) -> list[ResultChange]:
    """Who gains and loses when these games are replaced by those, the biggest gain first."""
    sums: dict[Member, tuple[int, int]] = {}
    for games, sign in ((before, -1), (after, 1)):
        for seat in (seat for game in games if not game.revision.void for seat in game.seats):
            points, marks = sums.get(seat.member, (0, 0))
            sums[seat.member] = (points + sign * seat.result, marks + sign * seat.marks)
    moved = (ResultChange(member, *amounts) for member, amounts in sums.items() if any(amounts))
    return sorted(moved, key=lambda move: (-move.points, -move.marks))


def _by_label(facts: Iterable[tuple[str, str]]) -> dict[str, str]:
    """A house may give an own event a name that is also another label."""
    found: dict[str, str] = {}
    for label, text in facts:
        found[label] = " / ".join(filter(None, [found.get(label), text]))
    return found


def _facts(game: SettledGame) -> Iterator[tuple[str, str]]:
    revision, played = game.revision, game.revision.played
    yield _("Date"), str(revision.day)
    yield _("Time"), show_time(revision.time)
    yield _("Table"), str(revision.table or "")
    yield _("Rule"), str(revision.rule_version)
    yield _("Seats"), " / ".join(seat.member.label for seat in game.seats) * played.seats_known
    for seat in game.seats:
        figures = [] if seat.points is None else [show_points(seat.points)]
        if played.places:
            figures.append(_(MEASURES[f"place_{seat.place}"].label))
        for stated in (played.stated_results, played.stated_marks):
            figures += [str(stated[seat.index])] if stated else []
        # The trailing space keeps a member called "Note" apart from the note.
        yield f"{seat.member.label} ", " / ".join(figures)
    yield from events_of(game)
    fees = [seat.day_rate or seat.fee for seat in game.seats]
    yield _("Table fees"), " / ".join(map(show_points, fees)) * any(fees)
    yield _("Note"), revision.note
