"""A record of what an erasure redacted, without the name, for repeating it after a restore."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from club.ledger.redaction import Erasure, redacted


class RedactedLine(NamedTuple):
    """What was redacted in one line. It is stored as a JSON list, in this order."""

    place: str  # the model, field and id of the row
    length: int  # before
    check: int  # 16 bits of the line afterwards: enough to tell lines apart, and to spell no name
    spans: Sequence[Sequence[int]]  # none if the owner left the line as it was
    added: Sequence[Sequence[int]]  # the spans that held one of the owner's own spellings

    def fits(self, text: str) -> bool:
        return len(text) == self.length and _check(redacted(text, self.spans)) == self.check


class RedactionRecorder:
    """Redacts as the owner chose, and records each line that was changed or could have been."""

    def __init__(self, erasure: Erasure) -> None:
        self.erasure = erasure
        self.lines: list[RedactedLine] = []

    def redact(self, place: str, text: str, about: frozenset[int]) -> str:
        for each in text.split("\n"):
            line, found = self.erasure.line(each, about), list(self.erasure.find(each))
            spans = self.erasure.spans(each, about)[0] if self.erasure.rewrites(line) else []
            added = [(start, end) for by, start, end in found if by.kind == "added" and spans]
            if found or spans:
                check = _check(redacted(each, spans))
                self.lines.append(RedactedLine(place, len(each), check, spans, added))
        return self.erasure.redact(text, about)


class RecordedRedactions:
    """Applies a `RedactionRecorder`'s lines to another copy of the club."""

    def __init__(self, lines: Iterable[Sequence[Any]]) -> None:
        self._by_place: defaultdict[str, list[RedactedLine]] = defaultdict(list)
        for line in map(RedactedLine._make, lines):
            self._by_place[line.place].append(line)

    def added_spellings(self, place: str, text: str) -> Iterator[str]:
        for line in text.split("\n"):
            if noted := self._noted(place, line):
                yield from (line[start:end] for start, end in noted.added)

    def redact(self, erasure: Erasure, place: str, text: str, about: frozenset[int]) -> str:
        """Redacts recorded lines as before, and lines that the owner never saw by `erasure`."""
        lines = ((line, self._noted(place, line)) for line in text.split("\n"))
        return "\n".join(
            redacted(line, noted.spans) if noted else erasure.redact(line, about)
            for line, noted in lines
        )

    def _noted(self, place: str, line: str) -> RedactedLine | None:
        return next((each for each in self._by_place.get(place, ()) if each.fits(line)), None)


def _check(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace")) & 0xFFFF
