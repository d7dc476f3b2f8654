"""What the headings of a table of totals mean, in Japanese and English."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from club.base.text import match_key
from club.imports.cells import Cell, plain, text_of
from club.imports.dates import WrittenDate, caption_date, date_in, date_in_column, date_in_title

NAME, WHEN, IGNORED, DERIVED = "name", "when", "ignored", "derived"
# Three ways to head a total, the surest first. "bare" is written without the marks beside it.
TOTALS = ("total", "points", "bare")
_OF = r"(?:総|合計|通算|年間|累計|最終|トータル|total|no\.?of|numberof|#of)?"
_TIMES = r"(?:の?(?:回数|数|回)|合計|計|places?|counts?|finishes)?"
_POINTS = r"ポイント|得点|点数|スコア|収支|成績|pts?|p|points?|scores?|results?|net"
# Matched whole, without spaces. The first that fits wins.
_WORDS = {
    DERIVED: (
        r".*(?:平均|率|%|割合|最高|最低|最大|最小|ベスト|ワースト|あたり|当たり|偏差|average|avg"
        r"|rate|rating|percent|pergame|/game|highest|lowest|best|worst).*|mean|平着|アベレージ|.*差|gap"
        rf"|behind|連対{_TIMES}|レー(?:ト|ティング)"
    ),
    IGNORED: (
        r".{0,4}順位|着順(?:分布)?|順|位|ランク|rank(?:ing)?|pos(?:ition)?\.?|place|no\.?|#|id"
        r"|.{0,2}番号|(?:参加|出席)(?:回数|日数|数|人数|者数)?|人数|attend(?:ed|ance)|evenings|sessions"
        r"|ふりがな|フリガナ|よみ(?:がな)?|読み|reading|所属|区分|チーム|team|group|曜日?|会場|場代|会費|fees?"
        r"|備考|メモ|コメント|notes?|comments?|remarks?|memo|検算|チェック|check"
    ),
    NAME: (
        r"お?名前|氏名|なまえ|プレ[イー]ヤー?名?|(?:対局者|参加者|選手|会員|メンバー|雀士)名?|ニックネーム"
        r"|(?:nick|player|member|full)?names?|players?|members?"
    ),
    WHEN: r"年度?|年月日?|月日?|日付|日にち|(?:開催|対局|例会)日|year|season|month|date|day",
    "games": (
        rf"{_OF}(?:(?:対局|半荘|試合|ゲーム|対戦)(?:回?数)?|打荘?数|戦数?"
        r"|(?:games?|hanchans?|matches)(?:played|count)?|played|gp)"
    ),
    "marks": rf"{_OF}(?:ウマ|うま|馬|[○〇◯]/?[×✕x]|マルバツ|marks|uma){_TIMES}",
    "marks_won": rf"(?:[○〇◯]|マル){_TIMES}",
    "marks_lost": rf"(?:[×✕]|バツ){_TIMES}",
    "place_1": rf"(?:[1一][着位]|トップ|1sts?|firsts?|tops?|wins|place_?1){_TIMES}",
    "place_2": rf"(?:[2二][着位]|2nds?|seconds?|place_?2){_TIMES}",
    "place_3": rf"(?:[3三][着位]|3rds?|thirds?|place_?3){_TIMES}",
    "place_4": rf"(?:[4四][着位]|4ths?|fourths?|place_?4){_TIMES}",
    "last": rf"(?:ラス|最下位|lasts?){_TIMES}",
    "yakitori": rf"(?:焼き?鳥|焼きとり|ヤキトリ|やきとり|yakitori){_TIMES}",
    "yakuman": rf"(?:役満|yakumans?){_TIMES}",
    "busts": rf"(?:トビ|飛び?|とび|ハコ|箱|tobi|busts?|busted){_TIMES}",
    "chips": rf"(?:チップ|chips?)(?:枚数)?{_TIMES}",
    "chombo": rf"(?:チョンボ|ちょんぼ|錯和|cho[mn]bos?){_TIMES}",
    "total": (
        rf"{_OF}(?:合計|総計|総合計?|累計|通算|年間|トータル|計|(?:grand|year)?totals?|sum)(?:{_POINTS}|点)?"
        rf"|(?:総|最終|final)(?:{_POINTS})|(?:{_POINTS})(?:合計|計|total)"
    ),
    "points": _POINTS,
    "bare": "点",
}
_PATTERNS = {key: re.compile(words) for key, words in _WORDS.items()}
_NUMBERED = (
    r"第?\d+(?:回|節|日目)(?:目|例会)?|[前後上下]半?期|(?:round|week|evening|session|day)\d+"
)
_YEAR = r"(?:fy)?((?:19|20)\d\d)(?:年度?|[-/–](?:20)?(?:1[3-9]|[2-9]\d))?"
_ERA_YEAR = r"(?:令和|平成|r|h)(?:\d\d?|元)(?:年度?)?"
_MONTH = (
    r"(?:(?:\d{4}|(?:令和|平成)\d\d?)年)?\d\d?月(?:度|分|例会)?|\d{4}[-/]\d\d?"
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
    r"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?(?:\d{4})?"
)


class Heading(NamedTuple):
    """Both empty if it is not understood. A period alone heads that period's total."""

    key: str = ""  # of `_WORDS`, or an own event's
    when: WrittenDate | None = None  # a day, a month or a year
    part: str = ""  # an evening that has a number and no date

    @property
    def is_figure(self) -> bool:
        return any(self) and self.key not in (NAME, WHEN, IGNORED, DERIVED)


class Headings:
    """Reads headings. `meanings` holds the rule's own events, and what the user has answered."""

    def __init__(self, meanings: Mapping[str, str]) -> None:
        self._meanings = {match_key(text): key for text, key in meanings.items() if key}
        self.of = lru_cache(maxsize=None, typed=True)(self._heading)

    def _heading(self, cell: Cell) -> Heading:
        if not 0 < len(text_of(cell)) < 60:
            return Heading()
        text = match_key(text_of(cell))
        if key := self._key(text):
            return Heading(key)
        if when := period_in(cell):
            return Heading(when=when)
        if re.fullmatch(_NUMBERED, text):
            return Heading(part=text)
        words = plain(cell)
        for at in range(1, len(words)):  # 2024年 合計, or Games 2024
            for one, other in ((words[:at], words[at:]), (words[at:], words[:at])):
                if (key := self._key(match_key(other))) and (when := period_in(one.strip())):
                    return Heading(key, when)
        return Heading()

    def _key(self, text: str) -> str:
        bare = re.sub(
            r"\((?:pts?|p|点|回|枚|戦|[○〇◯][×✕x]|(?:ウマ|オカ|・)+込み?)\)$|:$", "", text
        )
        said = self._meanings.get(text) or self._meanings.get(re.sub("回?数$", "", bare))
        return said or next((key for key, words in _PATTERNS.items() if words.fullmatch(bare)), "")


def period_in(cell: Cell) -> WrittenDate | None:
    """The day, the month or the year that a cell holds, with at most an evening's number."""
    text = match_key(text_of(cell))
    if year := re.fullmatch(_YEAR, text):
        return WrittenDate(int(year[1]))
    if re.fullmatch(_ERA_YEAR, text):
        return date_in_title(text.removesuffix("度").removesuffix("年") + "年")
    if re.fullmatch(_MONTH, text):
        found = date_in_title(plain(cell))
        return found if found.month else None
    if re.fullmatch(r"[3-5]\d{4}|20\d{6}", text):
        return date_in_column(cell)
    is_numbered = re.search(rf"{_NUMBERED}|例会$", text)
    written = date_in((caption_date(cell) or "") if is_numbered else cell)
    return (
        written._replace(seconds=None) if written and (written.month or written.unordered) else None
    )
