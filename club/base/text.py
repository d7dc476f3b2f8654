"""Comparing and checking what people type. Keys are normalised; stored text never is."""

import unicodedata

from django.utils.translation import gettext, gettext_noop

from scoring import Refusal
from scoring.shapes import is_one_line

_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
# Surnames that people search for by their common form.
_OLD_FORMS = str.maketrans(
    "髙﨑嵜邊邉齋齊斎澤濱濵廣國德眞惠櫻嶋嶌冨", "高崎崎辺辺斉斉斉沢浜浜広国徳真恵桜島島富"
)


def say(refusal: Refusal) -> str:
    """The refusal's sentence in the active language."""
    return refusal.worded(gettext)


def match_key(text: str) -> str:
    """Equal for spellings that differ only in width, case, spaces or invisible characters."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")


def search_key(text: str) -> str:
    """Looser than `match_key`: it finds 髙橋 by 高橋, but they stay two people."""
    return match_key(text).translate(_KATAKANA_TO_HIRAGANA).translate(_OLD_FORMS)


def check_line(text: str, field: str, limit: int) -> None:
    if len(text) > limit:
        sentence = gettext_noop("“%(start)s…” is too long: the limit is %(limit)s characters.")
        start = "".join(filter(is_one_line, text[:12]))
        raise Refusal("bad_input", sentence, field=field, start=start, limit=limit)
    if text and not is_one_line(text):
        sentence = gettext_noop("Line breaks and control characters can't be used here.")
        raise Refusal("bad_input", sentence, field=field)
