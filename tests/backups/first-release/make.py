"""How the files in this folder were made. It runs only on the first release: see docs/backups.md.

Every name and game is made up.
"""

import json
import shutil
import sys
from datetime import date, datetime, timedelta, timezone
from io import BytesIO, StringIO, TextIOWrapper
from pathlib import Path
from random import Random
from unittest.mock import patch

from club.members.journal import change_settings
from club.seasons.organising import next_stage, save_season, start_stage
from club.seating.drawing import Plan, draw_more
from club.seating.schedule import schedule_on
from django.core.management import call_command
from django.db import connection

from club.api.tokens import make_token
from club.base.database import prepare_database
from club.base.dates import Month
from club.ledger import adjustments, closing, door, submissions
from club.ledger.merging import merge
from club.ledger.models import Adjustment
from club.ledger.rule_sets import add_rule_set, add_version, make_default
from club.members.accounts import add_account
from club.members.roster import add_member, find_member
from club.seasons.finishing import finish
from club.seasons.models import Membership, Season, Team
from club.seasons.substitutes import mark_substitute
from club.seasons.teams import save_team
from club.server.demo.play import made_up_game
from club.table import confirming, keeping
from scoring import Game, preset
from scoring.hands import Hand
from scoring.table.editing import Edit
from tests.api.programs import Program
from tests.backups import figures
from tests.cast import PASSWORD

FEBRUARY, MARCH, APRIL = ("02-06", "02-20"), ("03-06", "03-20"), ("04-03",)
REGULARS = ["佐藤", "鈴木", "髙橋", "田中", "伊藤", "渡辺", "山本", "中村"]
FOUR = REGULARS[:4]
dice = Random(1)


class Clock(datetime):
    moment = None

    @classmethod
    def now(cls, tz=None):
        cls.moment += timedelta(milliseconds=10)
        return cls.moment.astimezone(tz)


def at(moment):
    japan = timezone(timedelta(hours=9))
    Clock.moment = datetime.fromisoformat(f"2026-{moment}").replace(tzinfo=japan)


def record(played_at, players=FOUR, **game):
    """Through the command. Returns the game's number."""
    at(played_at)
    line = {"players": players, "played_at": f"2026-{played_at}"} | game
    sys.stdin, answer = TextIOWrapper(BytesIO(json.dumps(line).encode())), StringIO()
    call_command("record", stdout=answer)
    return json.loads(answer.getvalue())["game"]


def evenings(days):
    for day in days:
        seated = dice.sample(REGULARS, 8)
        for table in (1, 2):
            game = made_up_game(house.version_on(date(2026, 2, 1)).rules, [100] * 4, dice)
            record(f"{day}T19:{table}0", seated[4 * table - 4 :][:4], table=table, **game.as_json())


def correct(number, **changes):
    game = api.get(f"games/{number}")
    body = game["entry"] | changes | {"revision": game["revision"], "reason": "書き間違い"}
    assert api.put(f"games/{number}", body).status_code == 200


def adjust(name, day, total, marks, reason):
    figures = {"day": date.fromisoformat(f"2026-{day}"), "total": total, "marks": marks}
    made = Adjustment(member=find_member(name), rule_set=house, **figures)
    return adjustments.adjust(made, owner, reason)


def ids(names):
    return [find_member(name).pk for name in names]


def play_hands(card, *hands):
    for hand in hands:
        card.refresh_from_db()
        keeping.apply(card, card.turn, Edit(len(card.hands), Hand.parse(hand), False), owner)
    card.refresh_from_db()


def february():
    evenings(FEBRUARY)
    guest = [*FOUR[:3], "小林"]
    record("02-20T21:00", guest, points=[58200, 33400, 19700, -12300], deposits=1000)
    twin = record("02-20T21:01", guest, points=[58200, 33400, 19700, -12300], deposits=1000)
    door.set_void(twin, True, 1, staff, "二重入力")
    record("02-20T22:00", ["サトウ", *REGULARS[4:7]], points=[35000, 35000, 20000, 10000], dice="S")
    merge(find_member("サトウ"), find_member("佐藤"), owner, "同じ人")
    record("03-01T01:30", **{k: v for k, v in figures.SMALL_HOURS.items() if k != "played_at"})
    adjust("鈴木", "02-20", -5000, 0, "遅刻")
    at("03-02T12:00")
    closing.close_month(Month(2026, 2), owner)
    change_settings(owner, min_games=1)


def march():
    evenings(MARCH)
    won = [{"winner": "N", "from": "E", "name": "国士無双"}]
    bust = {"yakuman": won, "busted_by": {"E": "N"}, "yakitori": ["E", "W"], "chips": [-3, 0, 0, 3]}
    late = record("03-20T21:00", points=[-7000, 26000, 24000, 57000], note="雨の日", **bust)
    chombo = {"deposits": 1000, "chombo": [0, 0, 1, 0]}
    record("03-21T00:40", points=[31000, 37000, 21000, 30000], rules="wrc", **chombo)
    record("03-21T02:15", FOUR[:3], points=[50000, 30000, 25000], rules="tenhou-3p")
    paper = {"stated_results": [32.3, -1.9, -11.4, -19], "stated_marks": [3, 1, -1, -3]}
    record("03-27", REGULARS[4:], seats_known=False, **paper)
    gap = {"unbalanced": True, "fee_waived": ["W"]}
    short = record(
        "03-27T20:00", [*REGULARS[5:], "小林"], points=[40000, 30000, 20000, 9700], **gap
    )
    correct(short, points=[30000, 40000, 20000, 9700])
    mark_substitute(short, find_member("小林"), find_member("伊藤"), owner)
    adjust("田中", "03-06", 10000, 10, "皆勤賞")
    adjustments.void_adjustment(adjust("山本", "03-20", -20000, 0, "誤り").pk, owner, "取り消し")
    at("04-01T12:00")
    closing.close_month(Month(2026, 3), owner)
    seasons()
    at("04-02T12:00")
    closing.reopen_month(Month(2026, 3), owner, "点数の誤り")
    correct(late, points=[-7000, 24000, 26000, 57000])


def seasons():
    days = {"first": date(2026, 2, 1), "last": date(2026, 3, 31)}
    terms = {"order": ["total", "average_place"], "columns": "month", "cut": 3}
    league = save_season(Season(name="冬季リーグ", entrants=ids(REGULARS), **days, **terms), owner)
    for number, name in enumerate(["青龍", "白虎", "朱雀", "玄武"]):
        roster = [Membership(member_id=pk) for pk in ids(REGULARS[number::4])]
        save_team(Team(season=league, name=name), roster, owner)
    finish(league, owner)
    final, teams = next_stage(league)
    final.name, final.last = "冬季ファイナル", date(2026, 4, 30)
    start_stage(final, teams, owner)
    terms = {"counting": "best", "best": 3, "min_games": 6, "promoted": 1, "relegated": 1}
    finish(save_season(Season(name="ベスト3杯", **days, **terms), owner), owner)


def april():
    edited = preset("club").changed(name=house.name, fee=500, tobi=1, rounding="half-down")
    add_version(house, edited, date(2026, 4, 1), owner, "場代の改定")
    evenings(APRIL)
    at("04-03T23:30")
    card = keeping.start(keeping.Seats(1, house, ids(FOUR)), staff)
    at("04-04T00:20")
    play_hands(
        card,
        {"draw": "exhaustive", "tenpai": ["S"], "riichi": ["S"]},
        {"wins": [{"winner": "W", "han": 3, "fu": 30}], "riichi": ["W"]},
        {"wins": [{"winner": "S", "from": "N", "yakuman": 1, "name": "大三元"}]},
    )
    confirming.confirm(card, card.turn, confirming.Extras(), staff)


def last_evening():
    at("04-17T18:30")
    present = [find_member(name) for name in [*REGULARS, "小林"]]
    draw_more(schedule_on(figures.LAST_EVENING), present, Plan(house), 2, staff)
    first, second = schedule_on(figures.LAST_EVENING).rounds
    names = [member.name for member in first.tables[0].members]
    record("04-17T19:30", names, points=[42300, 28100, 18600, 11000], table=1)
    submissions.set_entry_link(True, owner)
    game = Game(points=(8000, 41200, 30800, 19000), deposits=1000, yakitori=("E",))
    submissions.submit(door.GameEntry(players=first.tables[1].ids, game=game, rules=house, table=2))
    card = keeping.start(keeping.Seats(1, house, list(second.tables[0].ids)), None)
    play_hands(
        card,
        {"wins": [{"winner": "N", "from": "W", "han": 2, "fu": 40}]},
        {"draw": "exhaustive", "tenpai": ["S", "N"], "riichi": ["N"]},
    )
    keeping.declare(card, card.turn, "E", True)


here = Path("tests/backups/first-release")
prepare_database()
with patch("django.utils.timezone.datetime", Clock):
    at("02-01T12:00")
    extras = dict.fromkeys(["three_player", "has_league", "has_rating", "keeps_hands"], True)
    change_settings(None, name="ひばり麻雀会（架空）", min_games=3, **extras)
    owner, staff = (add_account(role, PASSWORD, role, None) for role in ("owner", "staff"))
    rules = preset("club").changed(name="ハウスルール", fee=400, chip_value=1)
    house = make_default(add_rule_set(rules, owner), owner)
    for name in REGULARS:
        add_member(name, owner)
    add_member("小林", owner, is_guest=True, reading="こばやし", nickname="コバ")
    with patch("secrets.token_hex", lambda size: "00" * size):
        api = Program(make_token("掲示板", "write", owner)[1])
    for part in (february, march, april, last_evening):
        part()
    # Reading also stores the checkpoints of ratings and records, as a club's file has them.
    found = {"as found": figures.as_found()}
    call_command("backup", here / "backup.sqlite3")
connection.close()
shutil.copyfile(connection.settings_dict["NAME"], here / "jancho.sqlite3")
found["after carrying on"] = figures.after_carrying_on()
text = json.dumps(found, ensure_ascii=False)
(here / "figures.json").write_text(text.replace("}, ", "},\n") + "\n", encoding="utf-8")
