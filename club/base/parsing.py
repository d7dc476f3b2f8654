"""Parsing numbers as people type them on Japanese keyboards, and ids that pages send."""

import re
import unicodedata
from decimal import Decimal

_MINUS = "-−ー‐–—▲△"
_BODY = r"(?P<size>(?:\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\.\d{0,6})?|\.\d{1,6})"
_NUMBER = re.compile(rf"(?:(?P<minus>[{_MINUS}])|\+)?\s*{_BODY}", re.ASCII)
_MARKS = re.compile(rf"(?:(?P<minus>[{_MINUS}×✕xX])|[+○〇◯oO])?\s*{_BODY}", re.ASCII)
# With the input method on, the comma and the full stop come out as Japanese punctuation.
_PUNCTUATION = str.maketrans("、。", ",.")


def typed_number(text: str, *, marks: bool = False) -> Decimal | None:
    """Returns None unless the whole text is a number: skipping a character could drop a sign.

    >>> typed_number("▲１２.５"), typed_number("42,300"), typed_number("×3", marks=True)
    (Decimal('-12.5'), Decimal('42300'), Decimal('-3'))
    """
    plain = unicodedata.normalize("NFKC", text).translate(_PUNCTUATION).strip()
    found = (_MARKS if marks else _NUMBER).fullmatch(plain)
    if not found:
        return None
    size = Decimal(found["size"].replace(",", ""))
    return -size if found["minus"] else size


def parse_id(text: str | None, below: int = 10**9) -> int | None:
    """Parses an id or a position that a page sent. Returns None unless it is plain digits."""
    return int(text) if text and re.fullmatch("[0-9]{1,9}", text) and int(text) < below else None
