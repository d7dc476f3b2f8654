"""What headings mean, in Japanese and English. Content decides where they say nothing."""

import re

from club.imports.cells import Cell, cached, number_in, plain
from club.imports.dates import date_in, time_in

# The first that fits wins. "other" is for columns that are known to be of no use.
_WORDS = {
    "timestamp": (
        r"time ?stamp|タイムスタンプ|(?:登録|入力|更新|送信|作成)日時?"
        r"|(?:created|updated|submitted)(?: at)?"
    ),
    "other": (
        r"累計|通算|累積|平均|残高|差額|誤差|検算|確認|チェック|場代|金額|円|レート|会場|場所|曜日"
        r"|人数|オカ|版|記録者|入力者|メール|対局数|半荘数|局数|回数|試合数|参加数|チーム"
        r"|(?:トップ|連対|ラス回避|ラス|勝)率|cumulative|running(?: total)?|average|avg|mean"
        r"|check(?:sum)?|balance|fees?|yen|venue|location|oka|e-?mail(?: address)?|rating|rate"
        r"|games(?: played)?|weekday|version|team|支払い?|精算額|payout|money"
    ),
    "busted_by": r"飛ばした?人?|トバシ|busted by|busted out by",
    "discarder": r"放銃者?|振り?込み?|discarder|dealt? in",
    "yakitori": r"焼き?鳥|ヤキトリ|やきとり|yakitori",
    "yakuman": r"役満|yakuman",
    "chombo": r"チョンボ|錯和|ちょんぼ|cho[mn]bo",
    "chips": r"チップ|祝儀|chips",
    "sticks": r"供託|残り?リー棒|(?:riichi )?sticks(?: left)?|deposits?|left ?over|kyoutaku",
    "bust": r"トビ|飛び|ハコ|箱|bust(?:ed)?",
    "note": r"メモ|備考|コメント|notes?|comments?|remarks?|memo",
    "rule": r"ルール|rules?(?:et)?",
    "date": (
        r"日付|日時|年月日|月日|日にち|日程|(?:対局|開催|対戦|実施)日|^日$"
        r"|date(?:time)?|day|played(?:[ _](?:at|on))?|datum|when"
    ),
    "year": r"^年$|year",
    "month": r"^月$|month",
    "time": r"時刻|時間|開始|time",
    "marks": r"ウマ|うま|○×|marks|uma",
    "place": r"着順|順位|^着$|place(?:ment)?|rank(?:ing)?|position|pos",
    "points": r"素点|点数|持ち?点|得点|点棒|raw(?: score)?|table points|(?:final|end) points",
    "result": r"ポイント|収支|成績|結果|精算|pt|result|net|settled|adjusted|final|\+/-|±",
    "score": r"スコア|今回|点|scores?|points?|pts|punkte",  # either of the two above
    "total": r"合計|総計|小計|総合|トータル|^計$|(?:sub|grand )?totals?|sum|summe",
    "name": (
        r"名前|氏名|なまえ|プレ[イー]ヤー?名?|対局者|参加者|選手名?|会員名?|メンバー|雀士|^名$"
        r"|(?:nick|player ?)?names?|players?|members?|spieler"
    ),
    "seat": r"席順?|座席|自風|^[風家]$|seats?|winds?",
    "table": r"卓(?:番号?)?|テーブル|table",
    "game": (
        r"対局|試合|半荘|回戦|ゲーム|番号|^[回戦節局]$|#|no\.?|id|game|round|hanchan|match|session"
    ),
}


def _within(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z])(?:{words})(?![a-z])")


_WITHIN = {kind: _within(words) for kind, words in _WORDS.items()}
_ANY_WORD = re.sub(r"[$^]", "", "|".join(_WORDS.values()))
_ONLY_WORDS = re.compile(rf"(?:(?:{_ANY_WORD}|最終|数|number)[\s_.:/()]{{0,3}}){{1,3}}")
_INCLUSIVE = re.compile(r"(?:ウマ|オカ|順位点).{0,2}込|(?:with|incl\S*|after|plus|\+) ?(?:uma|oka)")
_WIND = [*map(_within, ("東|起家|east|e|ton", "南|south|s|nan", "西|west|w|sha", "北|north|n|pei"))]
_PLACE = [
    _within("[1一][位着]|1st|first|トップ|top|winner"),
    _within("[2二][位着]|2nd|second"),
    _within("[3三][位着]|3rd|third"),
    _within("[4四][位着]|4th|fourth|ラス|last"),
]
_TOTAL = re.compile(
    r".{0,12}(?:合 ?計|総計|小計|総合|トータル|通算|累計).{0,6}|(?:.{0,6}[月日\d] ?)?計"
    r"|.{0,12}\b(?:sub)?totals?\b.{0,12}|sum|summe"
)
_SUMMARY = re.compile(
    r"平均.{0,4}|.{0,4}(?:率|回数)|順位|着順|[1-4][位着]|トップ|ラス|最[高低].{0,2}|場代|チップ"
    r"|(?:対局|半荘|試合|参加)数|収支|精算|金額|.{0,4}(?:繰り?越し?|持ち?越し?)|carr(?:y|ied).*"
    r"|average.*|avg.*|mean|rank|place|games.*|count|max|min|best|worst"
)


@cached
def kind_of(heading: Cell) -> str:
    """The key of `_WORDS` that a heading matches, such as "score" for "East score", or ""."""
    text = _spaced(heading)
    if _INCLUSIVE.search(text):
        return "result"
    return next((kind for kind, words in _WITHIN.items() if words.search(text)), "")


@cached
def is_heading(cell: Cell) -> bool:
    """True if the cell is made only of known heading words, and so is nobody's name."""
    text = plain(cell)[:40]
    is_numbered_figure = kind_of(cell) in ("points", "result", "score")  # Score 1, but not Player 1
    return bool(
        _ONLY_WORDS.fullmatch(re.sub(r"\d", "", text).strip() if is_numbered_figure else text)
    )


@cached
def is_name(cell: Cell) -> bool:
    is_value = number_in(cell) is not None or date_in(cell) or time_in(cell) is not None
    has_letter = any(letter.isalpha() for letter in plain(cell))
    return isinstance(cell, str) and has_letter and not is_value and not is_heading(cell)


def is_label(cell: Cell) -> bool:
    """True for East, 1位 or Score 1. One alone could be a surname, but a whole row can't."""
    return (
        wind_of(cell) is not None or place_of(cell) is not None or kind_of(cell) not in ("", "name")
    )


@cached
def wind_of(cell: Cell) -> int | None:
    return next((seat for seat, wind in enumerate(_WIND) if wind.search(_spaced(cell))), None)


@cached
def place_of(cell: Cell) -> int | None:
    return next((at for at, place in enumerate(_PLACE, 1) if place.search(_spaced(cell))), None)


@cached
def labels_total(cell: Cell) -> bool:
    return isinstance(cell, str) and bool(_TOTAL.fullmatch(plain(cell)))


@cached
def labels_summary(cell: Cell) -> bool:
    """True if the cell heads a line of totals, averages or ranks, which is no game."""
    return labels_total(cell) or (isinstance(cell, str) and bool(_SUMMARY.fullmatch(plain(cell))))


@cached
def labels_period(cell: Cell) -> bool:
    """True for a month or a year. With no day beside it, the line is that period's total."""
    return bool(re.fullmatch(r"(?:\d{4}[年/-])?\d\d?月|\d{4}年度?", plain(cell)))


def names_part(heading: Cell) -> bool:
    return bool(
        re.fullmatch(r"(?:first|last|given|family|sur) ?name|姓|名|[名苗]字", _spaced(heading))
    )


def _spaced(cell: Cell) -> str:
    """Normalises a heading, splitting EastPlayer and east_player into two words."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:200]) if isinstance(cell, str) else cell
    return plain(words).replace("_", " ")
