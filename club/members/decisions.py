"""Privacy decisions, which a restore must not undo, and how two copies of them are merged.

Each app's `privacy.py` reads its decisions from a database, and applies them to one. It names:

- `CODES`, the log lines that record a decision
- `read(lines)`, which is given those and the `KEPT` lines, and keys each decision as `kind` or
  `kind:subject`
- `apply(decisions)`, which is given those that the database lacks, and yields the keys that it took
- `KINDS`, what to call each kind when telling the owner what was kept

`read` also runs on older backups, so it asks only for columns that the first release had.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from datetime import UTC, datetime
from typing import Any

from pydantic import BaseModel, Field

from club.members.models import Change

KEPT = "backup.privacy_kept"


class Decision(BaseModel, frozen=True):
    value: Any
    # The `instant` of each log line that decided this subject, the one in force last.
    history: list[str] = []
    # An account's name, or an erased person's spellings. It is passed on, and never written down.
    name: str = Field(default="", exclude=True)


Decisions = dict[str, Decision]


def instant(at: datetime) -> str:
    """Identifies a log line in every copy of the club, whatever id a restore gives to another."""
    return at.astimezone(UTC).isoformat(timespec="microseconds")


def histories(
    lines: Iterable[Change], keys_of: Callable[[Change], Iterable[str]]
) -> defaultdict[str, list[str]]:
    """Returns, by key, the instants of the log lines that decided it.

    `keys_of` gives a line's keys. A `KEPT` line holds the history that a restore cut from the log.
    """
    found: defaultdict[str, list[str]] = defaultdict(list)
    for line in lines:
        if line.code == KEPT:
            found.update({key: list(each) for key, each in line.data["histories"].items()})
        else:
            for key in keys_of(line):
                found[key].append(instant(line.at))
    return found


def of_kind(kind: str, decisions: Mapping[str, Decision]) -> Decisions:
    """Returns the decisions of one kind, keyed by their subject."""
    start = f"{kind}:"
    return {key.removeprefix(start): d for key, d in decisions.items() if key.startswith(start)}


def merged(first: Mapping[str, Decision], second: Mapping[str, Decision]) -> Decisions:
    """The later decision on each subject. Where neither is later, `first` stands."""
    both = {key: _later(first[key], second[key]) for key in first.keys() & second.keys()}
    return {**second, **first, **both}


def _later(first: Decision, second: Decision) -> Decision:
    """Returns the one whose history includes the other. If neither does, the clocks decide."""
    if _follows(first, second):
        winner, loser = first, second
    elif _follows(second, first):
        winner, loser = second, first
    else:
        loser, winner = sorted((first, second), key=lambda each: each.history[-1])
    history = [at for at in loser.history if at not in winner.history] + winner.history
    return Decision(value=winner.value, history=history, name=winner.name or loser.name)


def _follows(one: Decision, other: Decision) -> bool:
    return not other.history or other.history[-1] in one.history
