"""What an erasure did to each line, noted without the name, so that an older copy can follow."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from club.ledger.redaction import Erasure, blotted


class BlottedLine(NamedTuple):
    """It is stored as a JSON list, in this order."""

    place: str  # the model, field and id of the row
    length: int  # before
    check: int  # 16 bits of the line afterwards: enough to tell lines apart, and to spell no name
    spans: Sequence[Sequence[int]]  # none if the owner left the line as it was
    added: Sequence[Sequence[int]]  # the spans that held one of the owner's own spellings

    def fits(self, text: str) -> bool:
        return len(text) == self.length and _check(blotted(text, self.spans)) == self.check


class Recorder:
    """Blots as the owner chose, and notes each line that was changed or that could have been."""

    def __init__(self, erasure: Erasure) -> None:
        self.erasure = erasure
        self.lines: list[BlottedLine] = []

    def blot(self, place: str, text: str, about: frozenset[int]) -> str:
        for each in text.split("\n"):
            line, found = self.erasure.line(each, about), list(self.erasure.find(each))
            spans = self.erasure.spans(each, about)[0] if self.erasure.rewrites(line) else []
            added = [(start, end) for by, start, end in found if by.kind == "added" and spans]
            if found or spans:
                check = _check(blotted(each, spans))
                self.lines.append(BlottedLine(place, len(each), check, spans, added))
        return self.erasure.blot(text, about)


class Notes:
    """A `Recorder`'s lines, held against another copy of the club."""

    def __init__(self, lines: Iterable[Sequence[Any]]) -> None:
        self._by_place: defaultdict[str, list[BlottedLine]] = defaultdict(list)
        for line in map(BlottedLine._make, lines):
            self._by_place[line.place].append(line)

    def added_spellings(self, place: str, text: str) -> Iterator[str]:
        for line in text.split("\n"):
            if noted := self._noted(place, line):
                yield from (line[start:end] for start, end in noted.added)

    def blot(self, erasure: Erasure, place: str, text: str, about: frozenset[int]) -> str:
        """`erasure` is for the lines that the owner never saw."""
        lines = ((line, self._noted(place, line)) for line in text.split("\n"))
        return "\n".join(
            blotted(line, noted.spans) if noted else erasure.blot(line, about)
            for line, noted in lines
        )

    def _noted(self, place: str, line: str) -> BlottedLine | None:
        return next((each for each in self._by_place.get(place, ()) if each.fits(line)), None)


def _check(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace")) & 0xFFFF
