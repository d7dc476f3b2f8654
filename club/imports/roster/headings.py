"""What the heading of a roster's column means."""

import re

from django.utils.translation import gettext_lazy as _

from club.imports.cells import Cell, name_key

LABELS = {
    "name": _("Name"),
    "number": _("Member number"),
    "reading": _("Reading"),
    "nickname": _("Nickname"),
    "group": _("Group"),
    "staff": _("Staff"),
    "guest": _("Guest"),
    "retired": _("Retired from the club"),
    "country": _("Country"),
    "note": _("Private note"),
    "starting_grade": _("Starting grade"),
}
# A value that is split over two columns, by the keys of its parts.
IN_PARTS = {"name": ("surname", "given"), "reading": ("surname_reading", "given_reading")}
# "No.", "番号" and "ID" are not here: as often as not, they only count the rows.
_WORDS = {
    "name": "name fullname member membername player "
    "氏名 名前 お名前 会員名 会員氏名 姓名 選手名 お客様名",
    "number": "number membernumber memberno memberid 会員番号 会員no 会員id 会員コード 顧客番号",
    "reading": "reading kana furigana ふりがな フリガナ よみがな ヨミガナ よみ ヨミ "
    "読み 読み仮名 かな カナ よみかた 読み方 氏名かな 氏名カナ 氏名ふりがな 氏名フリガナ",
    "nickname": "nickname ニックネーム 愛称 あだ名 雀ネーム",
    "group": "group category 区分 会員区分 グループ 種別 会員種別",
    "staff": "staff スタッフ 従業員",
    "guest": "guest ゲスト",
    "retired": "retired retiredfromtheclub 退会 退会済み",
    "country": "country nationality 国 国籍 国名",
    "note": "note notes privatenote メモ 備考 スタッフ用メモ",
    "starting_grade": "grade startinggrade 段位 級位 段級 段級位 開始時の段級位",
    "surname": "surname lastname familyname 姓 名字 苗字",
    "given": "givenname firstname 名",
    "surname_reading": "せい セイ 姓かな 姓カナ 姓ふりがな 姓フリガナ",
    "given_reading": "めい メイ 名かな 名カナ 名ふりがな 名フリガナ",
}
_KEYS = {word: key for key, words in _WORDS.items() for word in words.split()}


def meaning_of(heading: Cell) -> str:
    """Returns "" for an unknown heading. A remark in brackets counts only if it changes the sense.

    >>> [meaning_of(text) for text in ("会員 No.", "氏名（カナ）", "氏名(必須)", "電話")]
    ['number', 'reading', 'name', '']
    """
    text = name_key(heading)
    forms = (re.sub(r"[\W_]", "", each) for each in (text, re.sub(r"\(.*\)", "", text)))
    return next((_KEYS[form] for form in forms if form in _KEYS), "")
