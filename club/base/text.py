"""Comparing and checking what people type. Keys are normalised; stored text never is."""

import hashlib
import re
import unicodedata

from django.utils.translation import gettext, gettext_noop

from scoring import Refusal
from scoring.shapes import is_one_line

_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
# Keyboards differ in which they type. NFKC leaves only the accent of a ´. A change here needs a
# migration of the members' keys.
_APOSTROPHES = "`\u0301\u2018\u2019\u201b\u2032\u02b9\u02bb\u02bc\u02bd\ua78c"
_DASHES = "\u2010\u2012\u2013\u2014\u2015\u2043\u2212"
_MIDDLE_DOTS = "\u00b7\u2022\u2027\u2219\u22c5"
_PUNCTUATION = str.maketrans(
    dict.fromkeys(_APOSTROPHES, "'")
    | dict.fromkeys(_DASHES, "-")
    | dict.fromkeys(_MIDDLE_DOTS, "・")
)
# Surnames that people search for by their common form.
_OLD_FORMS = str.maketrans(
    "髙﨑嵜邊邉齋齊斎澤濱濵廣國德眞惠櫻嶋嶌冨", "高崎崎辺辺斉斉斉沢浜浜広国徳真恵桜島島富"
)
# Embeddings, overrides and isolates, which also turn round the text that follows a name.
_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")
# Drawn as nothing, though Unicode doesn't class them as spaces or as formatting: the Hangul
# fillers, the braille blank, and the like, with the code points that are reserved for more.
_BLANKS = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u2065\u2800\u3164\uffa0\ufff0-\ufff8\ufffc\U0001d159"
    "\U000e0000\U000e0002-\U000e001f\U000e0080-\U000e00ff\U000e01f0-\U000e0fff]"
)


def error_message(refusal: Refusal) -> str:
    """Returns the refusal's message in the active language."""
    return refusal.worded(gettext)


def fingerprint(value: object) -> str:
    """A short text that changes with the value's `repr`: only for noticing a change."""
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def match_key(text: str) -> str:
    """Returns a key that ignores width, case, spaces and invisible characters."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")


def member_key(text: str) -> str:
    """As `match_key`, and ignores the kind of apostrophe, dash or middle dot: O’Neill, O'Neill."""
    return match_key(text).translate(_PUNCTUATION)


def search_key(text: str) -> str:
    """Looser than `member_key`: it finds 髙橋 by 高橋, but they stay two people."""
    return member_key(text).translate(_KATAKANA_TO_HIRAGANA).translate(_OLD_FORMS)


def check_line(text: str, field: str, limit: int) -> None:
    if len(text) > limit:
        sentence = gettext_noop("“%(start)s…” is too long: the limit is %(limit)s characters.")
        start = "".join(filter(is_one_line, text[:12]))
        raise Refusal("bad_input", sentence, field=field, start=start, limit=limit)
    if text and not is_one_line(text):
        sentence = gettext_noop("Line breaks and control characters can't be used here.")
        raise Refusal("bad_input", sentence, field=field)


def check_name(text: str, field: str, limit: int) -> None:
    """As `check_line`, and refuses invisible or direction-changing letters. It may be empty."""
    check_line(text, field, limit)
    if _DIRECTION_CONTROLS.search(text):
        sentence = gettext_noop(
            "This name holds a hidden character that changes the direction of text. "
            "Type it afresh, without pasting."
        )
        raise Refusal("bad_input", sentence, field=field)
    if _BLANKS.search(text) or (text.strip() and not any(map(_shows_alone, text))):
        sentence = gettext_noop(
            "This name is invisible, or holds an invisible letter. Type it afresh, without pasting."
        )
        raise Refusal("bad_input", sentence, field=field)


def _shows_alone(letter: str) -> bool:
    category = unicodedata.category(letter)
    return category != "Cf" and category[0] not in "MZ"
