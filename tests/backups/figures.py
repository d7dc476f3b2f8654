"""Every figure of the club in `first-release`, by name.

The first release ran this to write `figures.json`, which is never written again. When a name used
here changes, follow it, so that the same figures come out.
"""

from datetime import date
from io import BytesIO
from itertools import accumulate

from django.test import Client
from django.utils import timezone
from openpyxl import load_workbook

from club.insights.records import ClubRecords
from club.league.checkpoints import replayed
from club.ledger import submissions
from club.ledger.models import EntryLink
from club.ledger.rule_sets import adopt
from club.members.models import Account, Member
from club.seasons import finishing
from club.seasons.models import Competition
from club.seating.selectors import schedule_on
from club.table import confirming, services, totals
from club.table.models import Scorecard
from scoring import preset
from scoring.hands import Hand
from scoring.hands.editing import Edit
from tests.api.programs import Program

TOKEN = "jancho_" + "0" * 40
LAST_EVENING = date(2026, 4, 17)
MONTHS = ("2026-02", "2026-03", "2026-04")
SMALL_HOURS = {
    "key": "after midnight",
    "players": ["佐藤", "鈴木", "髙橋", "田中"],
    "points": [12000, 45500, 30500, 12000],
    "played_at": "2026-03-01T01:30",
}
STANDINGS = [
    {},
    {"players": 3},
    {"by": "rating"},
    {"by": "rating", "players": 3},
    {"by": "rating", "month": "2026-03"},
    {"best": 2, "month": "2026-03"},
    {"from": "2026-02-28", "to": "2026-04-03"},
    {"from": "2026-02-28", "to": "2026-02-28"},
    {"rules": "wrc"},
    *({"month": month} for month in MONTHS),
]
# These describe settings in sentences. The API gives the same settings as values.
PROSE_SHEETS = ("Rules", "Season settings")


def as_found():
    """Without recording anything."""
    return dict([*_answers(), *_workbooks(), *_people(), *_last_evening()])


def after_carrying_on():
    """Takes up all that the club left unfinished."""
    owner, api = Account.objects.get(username="owner"), Program(TOKEN)
    resent = api.send("games", SMALL_HOURS)
    figures = {"a resent game": {"status": resent.status_code} | resent.json()}
    figures["presets"] = {name: adopt(preset(name), None).pk for name in ("wrc", "tenhou-3p")}
    for waiting in submissions.waiting():
        submissions.decide(waiting.pk, True, owner)
    # As if still in play tonight. Left for months, it would now keep the day of its other hands.
    services.running().update(played_at=timezone.now())
    card = services.running().get()
    hand = Hand.parse(card.so_far | {"wins": [{"winner": "S", "from": "W", "yakuman": 1}]})
    services.apply(card, card.turn, Edit(len(card.hands), hand, replaces=False), owner)
    card = services.running().get()
    confirming.confirm(card, card.turn, confirming.Extras(), owner)
    finishing.reopen(Competition.objects.get(pk=1), owner, "再集計")
    finishing.finish(Competition.objects.get(pk=1), owner)
    figures["standings"] = api.all("standings", by="rating")
    figures["teams"] = [api.all(f"seasons/{number}/teams") for number in (1, 2)]
    return figures


def _answers():
    api = Program(TOKEN)
    yield "club", {key: api.get("club")[key] for key in ("name", "time_zone", "day_ends_at")}
    yield "games", api.all("games", include_void="true", order="oldest")
    yield "changes", {str(each["change"]): each for each in api.get("changes")["items"]}
    yield "the first house rule", api.get("rules/1", version=1)
    for path in ("members", "rules", "seasons"):
        yield path, api.all(path)
    for params in STANDINGS:
        words = (f"{key}={value}" for key, value in params.items())
        yield " ".join(["standings", *words]), api.all("standings", **params)
    for season in Competition.objects.order_by("pk"):
        for table in ("standings", "teams") if season.teams.exists() else ("standings",):
            yield f"season {season.pk} {table}", api.all(f"seasons/{season.pk}/{table}")


def _workbooks():
    client = Client(headers={"Accept-Language": "en"})
    client.force_login(Account.objects.get(username="owner"))
    paths = [f"/months/{month}.xlsx" for month in MONTHS] + ["/seasons/1/workbook/"]
    for path in paths:
        for sheet in load_workbook(BytesIO(client.get(path).getvalue())):
            if sheet.print_title_rows and sheet.title not in PROSE_SHEETS:
                yield f"{path} {sheet.title}", _cells_by_heading(sheet)


def _cells_by_heading(sheet):
    first, last = (int(row.strip("$")) for row in sheet.print_title_rows.split(":"))
    rows = list(sheet.values)
    spanned = accumulate(rows[first - 1], lambda left, cell: cell or left)
    columns = zip(spanned, *rows[first:last], strict=True)
    headings = [" ".join(str(part) for part in column if part) for column in columns]
    assert len(set(headings)) == len(headings), (sheet.title, headings)
    return [dict(zip(headings, map(_plain, row), strict=True)) for row in rows[last:]]


def _plain(cell):
    return (
        cell if isinstance(cell, str | int | float | None) else str(cell).removesuffix(" 00:00:00")
    )


def _people():
    names = dict(Member.objects.values_list("pk", "name"))
    careers = replayed(ClubRecords, 4).careers
    yield "records", {names[pk]: career.records() for pk, career in careers.items()}
    counted = {names[pk]: totals.of_member(pk, 4) for pk in careers}
    yield "hands", {name: {"games": n} | counts._asdict() for name, (n, counts) in counted.items()}


def _last_evening():
    yield "entry link", EntryLink.objects.get().token
    yield "waiting", [_waiting(each) for each in submissions.waiting()]
    yield "scorecards", [_scorecard(card) for card in Scorecard.objects.order_by("pk")]
    yield "draw", [_round(each) for each in schedule_on(LAST_EVENING).rounds]


def _waiting(submission):
    game = submissions.preview_revision(submission)
    about = {"day": str(game.day), "time": game.time, "table": game.table, "members": game.players}
    return about | game.settlement.as_json()


def _scorecard(card):
    about = {"stage": card.stage, "table": card.table, "members": card.players}
    return about | {"hand in play": card.so_far} | card.replayed().as_json()


def _round(drawn):
    tables = [{"members": table.ids, "game": table.game_id} for table in drawn.tables.all()]
    return {"tables": tables, "resting": [member.pk for member in drawn.sitting_out]}
