from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection

from club.ledger import services, verify
from club.ledger.adjustments import adjust
from club.ledger.erasing import erase
from club.ledger.merging import merge
from club.ledger.models import Adjustment, Revision
from club.ledger.rule_sets import default_rule_set
from club.ledger.selectors import Scope, tallies_by_member
from club.ledger.spellings import erasure_of
from club.members.changes import change_settings
from club.members.models import Change, Member
from club.members.roster import add_member, add_nameless_guest, change_member, find_member
from tests.cast import NAMES

SPELLINGS = ("綾小路", "あやのこうじ", "きみまろ", "勅使河原", "アヤ公")


@pytest.fixture
def member(play):
    member = add_member("勅使河原", None, reading="あやのこうじ", nickname="きみまろ")
    change_member(member, None, name="綾小路")
    names = ("綾小路", *NAMES[1:])
    game = play(
        names=names,
        note="きみまろ was late",
        key="綾小路-1",
        yakuman=[{"winner": "E", "name": "綾小路の国士"}],
    )
    services.set_void(game.game_id, True, 1, None, "asked by 勅使河原")
    play(names=("アヤ公", *NAMES[1:]))
    merge(find_member("アヤ公"), member, None, "アヤ公 is 綾小路")
    return member


def test_the_name_goes_from_every_table_and_the_results_stay(member):
    before = tallies_by_member(Scope())
    erase(member, None)
    stored = str([list(model._base_manager.values()) for model in apps.get_models()])
    assert [spelling for spelling in SPELLINGS if spelling in stored] == []
    assert "■ was late" in stored
    assert (tallies_by_member(Scope()), list(verify.faults())) == (before, [])


@pytest.mark.skipif(connection.vendor != "sqlite", reason="only SQLite's files are Jancho's own")
def test_the_name_goes_from_the_database_files(transactional_db, member):
    def on_disk():
        file = Path(connection.settings_dict["NAME"])  # Parallel runs turn it into text.
        return b"".join(
            part.read_bytes()
            for part in file.parent.glob(f"{file.name}*")
            if "shm" not in part.name
        )

    assert "綾小路".encode() in on_disk()
    erase(member, None)
    assert [spelling for spelling in SPELLINGS if spelling.encode() in on_disk()] == []


@pytest.mark.parametrize(
    ("name", "text", "left"),
    [
        ("林", "林と小林", "■と小林"),
        ("Ann", "ANN, Joanna and ａｎｎ", "■, Joanna and ■"),
        ("Ann", "Joann Ann, Annette", "Joann ■, Annette"),
        ("髙橋 花子", "高橋花子 / 髙橋　花子 / 花子さん", "■ / ■ / ■さん"),
        ("小林 一", "小林さんが一着", "小林さんが一着"),
        ("さんま", "ｻﾝﾏ", "■"),
        ("a.b", "axb", "axb"),
    ],
)
def test_spellings_are_found_and_other_people_are_left_alone(club, name, text, left):
    add_member("小林", None)
    assert erasure_of(add_member(name, None)).redact(text) == left


@pytest.mark.parametrize(
    ("person", "text", "on_their_game", "elsewhere"),
    [
        ("山田太郎", "山田さん遅刻のため", "■さん遅刻のため", None),
        ("山田太郎", "太郎くんと山田花子さん", "■くんと山田花子さん", None),
        ("山田太郎", "①山田 太郎遅刻（ﾒﾓ）㈱", "①■遅刻（ﾒﾓ）㈱", "①■遅刻（ﾒﾓ）㈱"),
        ("山田太郎", "山の上で", None, None),
        ("森田さくら", "さくらちゃん、森田", "■ちゃん、■", None),
        ("林太郎", "林さんは林間学校", "■さんは林間学校", None),
        ("中村/兄", "中村（弟）と中村(弟)と中村弟", None, None),
        ("中村/兄", "中村（兄）と中村（弟）", "■と中村（弟）", "■と中村（弟）"),
        ("中村/兄", "中村さん遅刻", "■さん遅刻", None),
        ("佐藤//トップ", "トップ賞は①、トップが総取り", None, None),
        ("佐藤//トップ", "ﾄｯﾌﾟさんにトップ賞", "■さんにトップ賞", "■さんにトップ賞"),
        ("佐藤//エース", "エース級", "■級", None),
        ("佐藤//ケン", "ケンがジャンケン", "■がジャンケン", "■がジャンケン"),
        ("あい", "あいさつ、あいさんとあいが", "あいさつ、■さんと■が", "あいさつ、■さんと■が"),
        ("東", "東1局、東さんが東家", "東1局、■さんが東家", "東1局、■さんが東家"),
        ("葛西", "葛\U000e0100西\r\n2行目", "■\r\n2行目", "■\r\n2行目"),
    ],
)
def test_the_defaults_are_safe_both_ways(club, person, text, on_their_game, elsewhere):
    add_member("山田花子", None)
    add_member("中村", None, tag="弟")
    details = dict(zip(("name", "tag", "nickname"), person.split("/"), strict=False))
    member = add_member(by=None, **details)
    erasure = erasure_of(member)
    assert erasure.redact(text, {member.pk}) == (on_their_game or text)
    assert erasure.redact(text) == (elsewhere or text)


def test_a_surname_is_left_to_the_owner_where_both_who_bear_it_played(club):
    taro, hanako = add_member("山田太郎", None), add_member("山田花子", None)
    line = erasure_of(taro).line("山田さん遅刻", {taro.pk, hanako.pk})
    assert (line.after, line.is_sure) == ("■さん遅刻", False)


def test_reasons_on_their_own_games_and_adjustments_lose_the_surname(play):
    game = play(names=("山田太郎", *NAMES[1:]), note="山田さん遅刻のため")
    play(note="山田さんの店で")
    member = find_member("山田太郎")
    services.set_void(game.game_id, True, 1, None, "山田さんの申告")
    penalty = Adjustment(member=member, rule_set=default_rule_set(), day=game.day, total=-1000)
    adjust(penalty, None, "山田くん遅刻")
    erase(member, None)
    notes = set(Revision.objects.values_list("note", flat=True))
    reasons = set(Change.objects.exclude(reason="").values_list("reason", flat=True))
    assert notes == {"■さん遅刻のため", "山田さんの店で"}
    assert reasons == {"■さんの申告", "■くん遅刻"}


@pytest.mark.parametrize("language", ["en", "ja"])
def test_erasing_again_changes_nothing(play, language):
    change_settings(None, language=language)
    member = add_member("綾小路", None)
    game = play(note="A former member came with a new member. 元会員1人")
    erase(member, None)
    name, lines = Member.objects.get(pk=member.pk).name, Change.objects.count()
    change_settings(None, language="en" if language == "ja" else "ja")
    erase(member, None)
    assert (Member.objects.get(pk=member.pk).name, Change.objects.count()) == (name, lines + 1)
    assert Revision.objects.get().note == game.note


def test_the_words_of_an_automatic_name_are_nobodys_name(play):
    change_settings(None, language="en")
    member, guest = add_member("綾小路", None), add_nameless_guest(None)
    play(note="A guest, a member and Ayako")
    erase(member, None)
    change_member(member, None, nickname="Ayako", tag="east")
    for each in (member, guest):
        erase(each, None)
    assert Revision.objects.get().note == "A guest, a member and ■"
    assert Member.objects.get(pk=guest.pk).name.startswith("Former member")
