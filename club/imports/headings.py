"""What headings mean, in Japanese and English. Content decides where they say nothing."""

import re

from club.imports.cells import Cell, cached, is_blank, is_error, number_in, plain
from club.imports.dates import date_in, time_in

# The first that fits wins. "other" is for columns that are known to be of no use.
_WORDS = {
    "timestamp": (
        r"time ?stamp|タイムスタンプ|(?:登録|入力|記入|提出|集計|発行|更新|送信|作成)日時?"
        r"|(?:created|updated|submitted|entered)(?: at)?"
    ),
    "other": (
        r"累計|通算|累積|平均|残高|差額|誤差|検算|確認|チェック|場代|金額|円|レート|会場|場所|曜日"
        r"|人数|版|会費|参加費|電話|住所|年齢|抜け番|見学|最[高低]|差$|回避"
        r"|会員(?:番号|no|id)|記録者|入力者|メール|対局数|半荘数|局数|回数|試合数|参加数|チーム"
        r"|(?:トップ|連対|ラス回避|ラス|勝)率|cumulative|running(?: total)?|average|avg|mean"
        r"|check(?:sum)?|balance|fees?|yen|venue|location|phone|best|worst"
        r"|e-?mail(?: address)?|rating|rate"
        r"|games(?: played)?|weekday|version|team|支払い?|精算額|payout|money"
    ),
    "bonus": r"オカ|.{0,3}(?<!役満)賞|ボーナス|ペナルティー?|ハンデ|oka|bonus|penalty|handicap",
    "detail": (
        r"本場|リーチ|立直|鳴き|副露|ツモ|ロン|和了|アガリ|あがり|流局|[テ聴][ン牌]|翻|ドラ"
        r"|honba|riichi(?! ?sticks)|tsumo|ron|tenpai|calls?|dora|yaku"
    ),
    "busted_by": r"飛ばした?人?|トバシ|busted by|busted out by",
    "discarder": r"放銃者?|被弾|振り?込み?|discarder|dealt? in",
    "yakitori": r"焼き?鳥|ヤキトリ|やきとり|yakitori",
    "yakuman": r"役満|yakuman",
    "chombo": r"チョンボ|錯和|ちょんぼ|cho[mn]bo",
    "chips": r"チップ|祝儀|chips",
    "sticks": r"供託|残り?リー棒|(?:riichi )?sticks(?: left)?|deposits?|left ?over|kyoutaku",
    "bust": r"トビ|飛び|ハコ|箱|bust(?:ed)?",
    "note": r"メモ|備考|コメント|notes?|comments?|remarks?|memo",
    "rule": r"ルール|rules?(?:et)?",
    "date": (
        r"日付|日時|年月日|月日|日にち|日程|(?:対局|開催|対戦|実施|営業)日|^日$"
        r"|date(?:time)?|day|played(?:[ _](?:at|on))?|datum|when"
    ),
    "year": r"^年$|year",
    "month": r"^月$|month",
    "time": r"時刻|時間|開始|time",
    "marks": r"ウマ|うま|順位点|○×|marks|uma",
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
_ALSO_NAMES = r"\|(?:ロン|ツモ|ドラ|翻|ron|dora|calls\?|best|worst)(?=\||$)"
_ANY_WORD = re.sub(rf"[$^]|{_ALSO_NAMES}", "", "|".join(_WORDS.values()))
_ONLY_WORDS = re.compile(rf"(?:(?:{_ANY_WORD}|最終|数|number)[\s_.:/()]{{0,3}}){{1,3}}")
_INCLUSIVE = re.compile(r"(?:ウマ|オカ|順位点).{0,2}込|(?:with|incl\S*|after|plus|\+) ?(?:uma|oka)")
_BY_PLACE = re.compile(r"(?:順位|着順)(?:ボーナス|賞|点|pt|ポイント)|(?:place(?:ment)?|rank) bonus")
_WIND = [*map(_within, ("東|起家|east|e|ton", "南|south|s|nan", "西|west|w|sha", "北|north|n|pei"))]
_PLACE = [
    _within("[1一][位着]|1st|first|トップ|top|winner"),
    _within("[2二][位着]|2nd|second"),
    _within("[3三][位着]|3rd|third"),
    _within("[4四][位着]|4th|fourth|ラス|last"),
]
# What a line of figures is, if its label says that it is no game. The first that fits wins.
_LINES = {
    "carry": (
        r".{0,4}(?:繰り?越し?|持ち?越し?).{0,3}|(?!前期$)[前先昨][回月節年期日週]度?(?:まで|迄)?の?(?:.{0,2}計|分|pt)?"
        r"|.{1,6}(?:まで|迄)の?(?:.{0,2}計|トータル)?"
        r"|carr(?:y|ied).*|brought forward|b/f|previous.*|opening.*"
    ),
    "statistic": (
        r".{0,4}平均.{0,4}|.{0,6}(?:率|回数)|.{0,4}[順着]位|着順|[1-4一二三四][位着]数?|(?:トップ|ラス)数?"
        r"|最[高低].{0,4}|場代|ゲーム代|会費|参加費|収支|[精清]算.?|金額|支払い?|.{0,6}差|.{0,3}[回月年]比|検算|(?:チップ|祝儀).?計"
        r"|average.*|avg.*|mean|rank|place|max|min|best|worst|fees?|check|wins|1st|2nd|3rd|4th"
    ),
    "count": r"(?:対局|対戦|半荘|試合|ゲーム|[打戦局])数|games(?: played)?|played|count",
    "total": (
        r".{0,12}(?:合 ?計|総計|小計|総合|トータル|通算|累計).{0,6}|(?:.{0,6}[月日\d] ?)?計"
        r"|.{0,12}\b(?:sub)?totals?\b.{0,12}|sum|summe"
    ),
    "chips": r"(?:チップ|ご?祝儀|chips?).{0,4}",
    "uma": r"ウマ|うま|オカ|ウマ.?オカ|順位点|uma|oka|" + _BY_PLACE.pattern,
    "bonus": (
        r"(?:.{1,3}[月節期]分?の? ?)?ハンディ?.{0,4}|.{0,5}賞|.{0,4}ボーナス"
        r"|.{0,4}ペナ(?:ルティー?)?|.{0,4}罰[符金点]"
        r"|チョンボ|焼き?鳥|役満.{0,2}|(?:サシ|差し?)(?:ウマ|馬)|side bets?"
        r"|トビ|飛び|調整.?|補正|[加減]点|handicaps?|.{0,8}bonus|penalt(?:y|ies)|adjustments?|chombo|yakitori"
    ),
}
_LINE_KINDS = {kind: re.compile(words) for kind, words in _LINES.items()}
_OF_NO_GAME = re.compile(
    r"(?:ハンデ|ハンディ|賞|祝儀|チップ|ボーナス|ペナルティー?|(?:サシ|差し?)(?:ウマ|馬)|調整|繰り?越し?"
    r"|handicap|bonus|chips|penalty|side bet|adjustment)分?\W*$|^ハンデ"
)
_DOES_NOT_COUNT = re.compile(
    r"無効|ノーカン|ノーゲーム|取り?消|対象外|参考記録|^\W*(?:訂正|修正\W*$)|^\W*(?:記入|入力)?例\d?\W*$"
    r"|サンプル|見本|使い方|\b(?:void(?:ed)?|cancell?ed|not counted|correction|example|sample)\b"
    r"|練習(?![会場日])|重複|二重|集計外|[含入]めない|誤[記入]|入力ミス|やり直し|中断|未確定|ダミー"
    r"|\b(?:practice game|duplicate|ignore|abandoned|dnf)\b|^(?:[×✕]|没|ボツ|除外)$"
    r"|^\W*(?:テスト(?:入力)?|test|practice)\W*$"
    r"|^\W*(?:途中(?:経過)?|東場(?:終了時?)?|end of east|half.?time)\W*$"
)
_SETTING = re.compile(
    r".*(?:返し|持ち|原点|配給|ウマ|オカ|レート|チップ|祝儀|賞|年度?|期|回|節|令和|参加|人|費|代|金|料|ルール|役満|焼き?鳥)"
    r".{0,4}|.*\b(?:start|return|uma|oka|rate|year|season|fee|players|chips?)\b.*"
)
_BRACKETS = "【】[]<>《》〈〉「」■□◆◇●★☆=-:* "
_HAND = re.compile(
    r"([東南西北eswn])(?:ast|outh|est|orth)? ?([1-4一二三四])局?(?:[ -]?\d{1,2}(?:本場)?)?"
)
_NO_NAME = re.compile(
    r"[1-9]\d?[位着](?:\W.*)?|[一二三四][位着]|[東南西北起]家|\d+(?:st|nd|rd|th)|第?\d+[回節]戦?|[a-z\d]卓|.?計"
    r"|.+(?:[ :]-?\d+,?\d00|(?:[ (:]-|(?<!\d)(?:[+▲△]|(?<![a-z])-\d))\d+(?:\.\d)?)"  # 林 +46
)


@cached
def kind_of(heading: Cell) -> str:
    """The key of `_WORDS` that a heading matches, such as "score" for "East score", or "".

    A house's own event is "event:KEY", as `rearranging` has rewritten its heading.
    """
    text = _spaced(heading)
    if own := re.search(r"event:\w+", plain(heading), re.ASCII):
        return own[0]
    if _INCLUSIVE.search(text):
        return "result"
    if _BY_PLACE.search(text):
        return "marks"
    return next((kind for kind, words in _WITHIN.items() if words.search(text)), "")


@cached
def is_heading(cell: Cell) -> bool:
    """True if the cell is made only of known heading words, and so is nobody's name."""
    text = plain(cell)[:40]
    is_numbered_figure = kind_of(cell) in ("points", "result", "score")  # Score 1, but not Player 1
    return text.startswith("event:") or bool(
        _ONLY_WORDS.fullmatch(re.sub(r"\d", "", text).strip() if is_numbered_figure else text)
    )


@cached
def is_name(cell: Cell) -> bool:
    return is_word(cell) and not is_heading(cell)


@cached
def is_word(cell: Cell) -> bool:
    if not isinstance(cell, str) or is_blank(cell) or is_error(cell):
        return False
    is_value = number_in(cell) is not None or date_in(cell) or time_in(cell) is not None
    return not is_value and any(map(str.isalpha, plain(cell)))


@cached
def could_be_name(cell: Cell) -> bool:
    """Also true for one letter that is a heading elsewhere: a member may be called 卓."""
    return is_name(cell) or (is_word(cell) and len(plain(cell)) == 1 and not labels_total(cell))


@cached
def is_no_name(cell: Cell) -> bool:
    """True for what nobody is called, such as <1位>, 東家 or 合計."""
    is_label = plain(cell).endswith(":") or _NO_NAME.fullmatch(plain(cell).strip(_BRACKETS + "()"))
    return is_error(cell) or bool(is_label)


def is_guest(name: str) -> bool:
    """True for a word that stands for any walk-in, with or without a number: ゲスト, Guest 2."""
    return bool(
        re.fullmatch(
            r"(?:ゲスト|げすと|その他|助っ人|ビジター|お?客(?:様|さん)?|guest|visitor)\W*[a-z]?\d*\W*",
            plain(name),
        )
    )


@cached
def is_round(cell: Cell) -> bool:
    """True for a game's number with its word: 第2戦, Game 2."""
    return bool(
        re.fullmatch(r"第?\d+ ?(?:回戦?|戦|半荘|試合)目?|(?:game|round|g|r|#) ?\d+", plain(cell))
    )


@cached
def hand_in(cell: Cell) -> tuple[int, int] | None:
    """The wind and the number of a hand such as 東2局 or S3, in an order that sorts."""
    found = _HAND.fullmatch(plain(cell).replace("オーラス", "南4"))
    return found and ("東南西北eswn".index(found[1]) % 4, "1234一二三四".index(found[2]) % 4)


@cached
def is_label(cell: Cell) -> bool:
    """True for East, 1位 or Score 1. One alone could be a surname, but a whole row can't."""
    is_surname = not kind_of(cell) and re.search(r"[^東南西北起家 -~]", plain(cell))  # 大西, 南田
    is_wind = wind_of(cell) is not None and not is_surname
    return is_wind or place_of(cell) is not None or kind_of(cell) not in ("", "name")


@cached
def wind_of(cell: Cell) -> int | None:
    return next((seat for seat, wind in enumerate(_WIND) if wind.search(_spaced(cell))), None)


@cached
def place_of(cell: Cell) -> int | None:
    return next((at for at, place in enumerate(_PLACE, 1) if place.search(_spaced(cell))), None)


@cached
def line_kind(cell: Cell) -> str:
    """The key of `_LINES` for a label such as 合計 or ハンデ, whose line is no game, or ""."""
    if not isinstance(cell, str) or len(cell) > 40:
        return ""
    text = re.sub(r"(?<=\S)\s*\(.*\)$|(?<=[^ -~]) +(?=[^ -~])", "", plain(cell).strip(_BRACKETS))
    return next((kind for kind, words in _LINE_KINDS.items() if words.fullmatch(text)), "")


def hints_at_extra(cell: Cell) -> bool:
    """True for words such as 10月分ハンデ: the label of a line that is no game, or a remark."""
    return isinstance(cell, str) and bool(_OF_NO_GAME.search(plain(cell)))


@cached
def disowns_game(cell: Cell) -> bool:
    """True for words such as 無効, 訂正 or 記入例: what they label may not be meant to count."""
    return bool(_DOES_NOT_COUNT.search(re.sub(r"[!-~]+(?:@|://)[!-~]+", "", plain(cell)[:200])))


def labels_total(cell: Cell) -> bool:
    return line_kind(cell) == "total"


@cached
def labels_period(cell: Cell) -> bool:
    """True for a month or a year. With no day beside it, the line is that period's total."""
    return bool(re.fullmatch(r"(?:\d{4}[年/-])?\d\d?月|\d{4}年度?", plain(cell)))


def names_setting(cell: Cell) -> bool:
    """True for a word such as 返し or 場代, beside which a figure is part of the house's rules."""
    return isinstance(cell, str) and bool(_SETTING.fullmatch(plain(cell)[:60]))


def names_table(cell: Cell) -> bool:
    return bool(
        re.fullmatch(
            r"\W*(?:第?[\da-z一二三四五六]{1,2}卓|卓\d{1,2}|table ?\w{1,2})\W*", plain(cell)
        )
    )


def names_part(heading: Cell) -> bool:
    return bool(
        re.fullmatch(r"(?:first|last|given|family|sur) ?name|姓|名|[名苗]字", _spaced(heading))
    )


def _spaced(cell: Cell) -> str:
    """Normalises a heading, splitting EastPlayer and east_player into two words."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell[:200]) if isinstance(cell, str) else cell
    return plain(words).replace("_", " ")
