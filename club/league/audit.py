"""Proving that the stored ratings follow from the results."""

from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _

from club.league.models import Checkpoint, Replay
from club.league.play_order import Position
from club.league.ratings import Ratings
from club.league.replaying import Progress, Reckoning, checkpoints, position_of
from club.ledger.audit import Fault
from club.members.models import Account


def faults() -> Iterator[Fault]:
    sentence = _("The stored %(players)s-player ratings are wrong from %(day)s on.")
    return replay_faults(Ratings, sentence)


def rebuild(by: Account | None) -> None:
    forget(Ratings)


def forget(kind: type[Reckoning]) -> None:
    """The next reader replays every game."""
    Replay.objects.filter(subject=kind.subject).delete()


def replay_faults(kind: type[Reckoning], sentence: str) -> Iterator[Fault]:
    """Catching up from what is stored must give what a replay of every game gives."""
    for players in Replay.objects.filter(subject=kind.subject).values_list("players", flat=True):
        progress = Progress(kind, players)
        if not progress.seen or progress.seen[0] != progress.epoch:
            continue
        found = _contents(progress.sound)
        if not progress.is_current:
            found = {each for each in found if each[0] != position_of(progress.start)}
            found |= _contents(_caught_up(kind, players, progress.start))
        if wrong := found ^ _contents(checkpoints(kind, players)):
            yield Fault(sentence % {"players": players, "day": min(wrong)[0].day}, is_derived=True)


def _caught_up(kind: type[Reckoning], players: int, start: Checkpoint | None) -> list[Checkpoint]:
    try:
        return list(checkpoints(kind, players, start))
    except (ValueError, TypeError, LookupError):  # `start` can't even be read.
        return []


def _contents(found: Iterable[Checkpoint]) -> set[tuple[Position, int, str]]:
    return {(position_of(each), each.games, each.state) for each in found}
