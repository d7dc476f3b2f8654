"""Redacting one person's name from a text. Nothing here touches the database."""

import re
import unicodedata
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from club.base.text import search_key

MASK = "■"
_HONORIFIC = re.compile(r"\s*(さん|くん|ちゃん|さま|君|様|氏|先生|先輩|プロ)")
_PARTICLES = "がはのをにともへやでか"
_SELECTORS = re.compile("[\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_ROUND = re.compile(r"[東南西北]\s*[1-4１-４一二三四]?[局場家風入]")
# A nickname or a surname can be one of these, but in a club's notes they are seldom a person.
_GAME_WORDS = frozenset(
    search_key(
        "トップ,ラス,トビ,ハコ,ウマ,オカ,チップ,リーチ,ツモ,ロン,ポン,チー,カン,ドラ,チョンボ,サンマ,"
        "ヤキトリ,焼き鳥,役満,満貫,国士,天和,一発,親,ゲスト,スタッフ,top,last,dealer,riichi,ron,"
        "chip,guest,east,south,west,north"
    ).split(",")
)


class Spelling(NamedTuple):
    """One way to write the person's name. Its kind says how surely it means them.

    "added" is the owner's word for it, "name" a whole name, "short" a nickname, a reading or
    one word of a name, and "guess" a likely surname or given name.
    """

    text: str
    kind: Literal["added", "name", "short", "guess"]
    shared_with: frozenset[int] = frozenset()  # other members whom it could mean


class ErasureLine(NamedTuple):
    """A line of text that the owner can tick to redact."""

    before: str
    after: str  # if it is ticked
    is_theirs: bool  # whether it is on one of the person's games or adjustments
    is_sure: bool  # whether it is ticked unless the owner says otherwise


@dataclass(frozen=True)
class Erasure:
    """What the owner chose to erase. It holds the name, so it must never be stored."""

    members: frozenset[int]  # the person, and the entries that were merged into them
    spellings: tuple[Spelling, ...]
    others: frozenset[str] = frozenset()  # other members' names that hold one of the spellings
    overruled: frozenset[ErasureLine] = frozenset()  # sure lines unticked, and other lines ticked

    def redact(self, text: str, about: Set[int] = frozenset()) -> str:
        """Returns the text without the name. `about` is the members whose record it is on."""
        lines = (self.line(each, about) for each in text.split("\n"))
        return "\n".join(line.after if self.rewrites(line) else line.before for line in lines)

    def rewrites(self, line: ErasureLine) -> bool:
        return line.is_sure != (line in self.overruled)

    def line(self, text: str, about: Set[int] = frozenset()) -> ErasureLine:
        """Returns the line before and after. With no spelling found, `after` is one mask."""
        spans, is_sure = self.spans(text, about)
        return ErasureLine(text, redacted(text, spans), bool(self.members & about), is_sure)

    def spans(self, text: str, about: Set[int]) -> tuple[list[tuple[int, int]], bool]:
        """Returns the spans that a tick redacts, and whether they surely mean the person."""
        theirs = about if self.members & about else None
        found = list(self.find(text))
        sure = [each for each in found if _is_sure(text, *each, theirs)]
        return [each[1:] for each in sure or found] or [(0, len(text))], bool(sure)

    def find(self, text: str) -> Iterator[tuple[Spelling, int, int]]:
        """Each spelling in the text with its start and end, however it is spaced or typed."""
        if not self._any_key.search(fold(text)):  # Most texts, and far quicker than what follows.
            return
        letters = [(key, *span) for span, cluster in _clusters(text) for key in fold(cluster)]
        folded, position = "".join(letter[0] for letter in letters), 0
        while match := self._any_key.search(folded, position):
            position = match.start() + 1
            for key in self._longest_first:
                if not folded.startswith(key, match.start()):
                    continue
                start, end = letters[match.start()][1], letters[match.start() + len(key) - 1][2]
                if "latin" not in _joined_scripts(text, start, end):
                    if key in self._by_key:
                        yield self._by_key[key], start, end
                    position = match.start() + len(key)
                    break

    @cached_property
    def _by_key(self) -> dict[str, Spelling]:
        """The spellings by their folded form. Of two that fold alike, the earlier counts."""
        return {fold(each.text): each for each in reversed(self.spellings)}

    @cached_property
    def _longest_first(self) -> list[str]:
        """Others' names are matched too, and kept, so that erasing 林 leaves 小林 alone."""
        return sorted({*self._by_key, *map(fold, self.others)} - {""}, key=len, reverse=True)

    @cached_property
    def _any_key(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, self._longest_first)) or "(?!)")


def redacted(text: str, spans: Sequence[Sequence[int]]) -> str:
    for start, end in reversed(spans):
        text = text[:start] + MASK + text[end:]
    return text


def fold(text: str) -> str:
    """`search_key`, without the selectors that choose one form of a kanji."""
    return without_selectors(search_key(text))


def without_selectors(text: str) -> str:
    return _SELECTORS.sub("", text)


def _is_sure(text: str, spelling: Spelling, start: int, end: int, about: Set[int] | None) -> bool:
    """Whether a match can be taken to mean the person. `about` is None on others' records."""
    key, is_addressed = fold(spelling.text), bool(_HONORIFIC.match(text, end))
    if spelling.kind == "added":
        return True
    if about is None and (spelling.shared_with or spelling.kind == "guess"):
        return False
    if spelling.shared_with & (about or set()) or (len(key) == 1 and _ROUND.match(text, start)):
        return False
    if key in _GAME_WORDS and spelling.kind != "name" and not is_addressed:
        return False
    if _is_inside_a_word(text, start, end, is_addressed):
        return False
    if len(key) == 1 and spelling.kind != "name":
        return is_addressed
    may_run_on = key not in _GAME_WORDS and (spelling.kind == "name" or about is not None)
    return may_run_on or is_addressed or _script(text[end : end + 1]) not in ("kanji", "katakana")


def _is_inside_a_word(text: str, start: int, end: int, is_addressed: bool) -> bool:
    """Whether the match is part of a word, as ケン is in ジャンケン, and 林 in 林間."""
    length = len(fold(text[start:end]))
    # Japanese has no spaces, so a longer name is taken to be one whatever it touches.
    longest = {"kanji": 1, "hiragana": 2, "katakana": 4}
    before, after = _joined_scripts(text, start, end)
    if before and length <= longest[before] and text[start - 1] not in _PARTICLES:
        return True
    runs_on = bool(after) and length <= longest[after] and text[end] not in _PARTICLES
    return runs_on and not is_addressed


def _joined_scripts(text: str, start: int, end: int) -> list[str]:
    """For each end of a match, the script that carries on past it, or an empty string."""
    edges = ((text[start], text[start - 1 : start]), (text[end - 1], text[end : end + 1]))
    return [_script(inner) if _script(inner) == _script(outer) else "" for inner, outer in edges]


@cache
def _script(letter: str) -> str:
    name = unicodedata.name(letter, "") if letter else ""
    words = {"KATAKANA": "katakana", "HIRAGANA": "hiragana", "IDEOGRAPH": "kanji"}
    words |= {"LATIN": "latin", "DIGIT": "latin"}
    is_letter = letter.isalpha() or letter.isdecimal()
    return next((script for word, script in words.items() if is_letter and word in name), "")


def script_runs(text: str) -> list[str]:
    """山田たろう gives 山田 and たろう."""
    return ["".join(run) for _script_name, run in groupby(text, _script)]


def _clusters(text: str) -> Iterator[tuple[tuple[int, int], str]]:
    """Each letter with the marks that follow it, such as ﾌﾟ, and where it lies."""
    starts = [i for i, letter in enumerate(text) if i == 0 or not _is_mark(letter)]
    for start, end in zip(starts, [*starts[1:], len(text)], strict=False):
        yield (start, end), text[start:end]


def _is_mark(letter: str) -> bool:
    is_hangul_ending = "\u1160" <= letter <= "\u11ff"
    return letter in "ﾞﾟ" or is_hangul_ending or unicodedata.category(letter) == "Mn"
