"""What is kept in memory from change to change must equal what is worked out from nothing."""

import json
import re
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from random import Random

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from club.base.dates import LAST_DAY, Month
from club.insights.records import HOLDERS, ClubRecords
from club.league.awards.lists import AwardLists, set_awards
from club.league.awards.prizes import prizes_in
from club.league.awards.selectors import contest_of, period_prizes
from club.league.checkpoints import replayed
from club.league.grades.replay import Grades
from club.league.latest import latest
from club.league.models import Award
from club.league.periods import Period
from club.league.ranked_lines import RankedLines
from club.league.ratings import Ratings
from club.league.standings import period_table, standings, with_members
from club.ledger import services
from club.ledger.adjustments import adjust
from club.ledger.erasing import erase
from club.ledger.merging import merge, unmerge
from club.ledger.models import Adjustment, PastTotal, Revision
from club.ledger.month_close import close_month, reopen_month
from club.ledger.past_totals import add_totals
from club.ledger.rule_sets import add_rule_set, default_rule_set
from club.ledger.selectors import Scope
from club.members import cache, memory
from club.members.changes import change_settings, log_change
from club.members.groups import add_group
from club.members.models import Club, Member
from club.members.names import viewers_names
from club.members.roster import add_member, change_member
from club.seasons.models import Competition
from scoring import Game, Refusal, preset
from scoring.standings.records import holders
from tests.cast import POINTS
from tests.crowd import add_crowd, loading

MARCH, APRIL = Month(2026, 3), Month(2026, 4)
SCORES = (POINTS, [25_000] * 4, [40_000, 40_000, 21_000, -1000])  # few, so that many are level


class Evening:
    """Makes one change after another, of every kind that moves somebody."""

    def __init__(self, seed):
        self.dice, self.rules, self.group = Random(seed), default_rule_set(), add_group("A", None)
        self.members, self.games = add_crowd(24), 0

    def someone(self):
        return Member.objects.get(pk=self.dice.choice(self.members).pk).current

    def entry(self, day):
        players = [each.pk for each in self.dice.sample(self.members, 4)]
        game = Game(points=self.dice.choice(SCORES))
        return services.GameEntry(players=players, game=game, rules=self.rules, day=day)

    def any_day(self):
        return date(2026, self.dice.choice((3, 4)), self.dice.randint(1, 10))

    def play(self):
        self.games += 1
        services.record([self.entry(date(2026, 4, 10 + self.games // 4))], None)

    def correct_or_void(self):
        old = self.dice.choice(list(Revision.objects.current().order_by("pk")))
        if self.dice.random() < 0.5:
            services.correct(old.game_id, self.entry(self.any_day()), old.number, None, "why")
        else:
            services.set_void(old.game_id, not old.void, old.number, None, "why")

    def change_someone(self):
        details = {
            "is_guest": self.dice.random() < 0.7,
            "is_staff": self.dice.random() < 0.7,
            "group": self.group,
            "starting_grade": self.dice.randint(1, 3),
            "reading": self.dice.choice("あんか"),
            "nickname": self.dice.choice("xy"),
        }
        change_member(self.someone(), None, **dict(self.dice.sample(list(details.items()), 2)))

    def add_someone(self):
        name, nickname = f"new{len(self.members)}", self.dice.choice(("", "x"))
        self.members.append(add_member(name, None, nickname=nickname, group=self.group))

    def adjust(self):
        figures = {"total": self.dice.choice((-500, 1000)), "marks": self.dice.choice((0, 10))}
        day = self.any_day()
        adjust(
            Adjustment(member=self.someone(), rule_set=self.rules, day=day, **figures), None, "x"
        )

    def rare(self):
        past = {"first": date(2025, 1, 1), "last": date(2025, 12, 31), "figures": {"total": 5000}}
        self.dice.choice(
            (
                lambda: merge(self.someone(), self.someone(), None),
                lambda: [unmerge(x, None) for x in Member.objects.exclude(merged_into=None)],
                lambda: erase(self.someone(), None),
                lambda: close_month(MARCH, None),
                lambda: reopen_month(MARCH, None, "why"),
                lambda: add_totals(
                    [PastTotal(member=self.someone(), rule_set=self.rules, **past)], None
                ),
            )
        )()

    def step(self):
        usual = (self.correct_or_void, self.change_someone, self.add_someone, self.adjust)
        with suppress(Refusal):
            self.dice.choices((self.play, self.rare, *usual), (6, 2, 2, 3, 1, 1))[0]()


def check_standings(scope, order, minimum, shown):
    kept, plain = (
        RankedLines.of(scope, order, minimum, shown),
        standings(scope, order, minimum, shown),
    )
    lines, ranks = list(kept), [line.rank for line in plain if line.rank]
    assert lines[: kept.ranked] == plain[: len(ranks)]
    # Two neighbours with no rank and one total are put by name, even if another figure parts them.
    assert with_members(kept.rows(), {x.row.who: x.member for x in lines}) == plain
    assert [line.row for line in lines] == list(kept.rows())
    assert kept.down_to(3) == sum(rank <= 3 for rank in ranks)
    one, other = (period_table(x, scope, order[0], False).for_people(False) for x in (kept, plain))
    assert [x.key for x in (one.ranking, *one.columns)] == [
        x.key for x in (other.ranking, *other.columns)
    ]


def other_awards(group):
    return [
        *(Award(kind=kind, run=2, places=2, group=group) for kind in ("run", "rank")),
        *(Award(kind=kind, run=3) for kind in ("attendance", "booby", "every_nth")),
        Award(kind="booby", min_games=2),
        Award(kind="busts", places=0),
    ]


def check_awards(period, awards):
    contest, lines = contest_of(period, 4, Club.load(), awards)
    assert period_prizes(period, 4, Club.load()) == prizes_in(contest, awards, lines)


def check_replays():
    for kind in (Ratings, Grades, ClubRecords):
        for last in (MARCH.last, APRIL.last) if kind is Ratings else [LAST_DAY]:
            kept = latest(kind, 4, last)
            with transaction.atomic():  # So that the next reader finds no new checkpoints.
                assert as_json(kept) == as_json(replayed(kind, 4, last))
                transaction.set_rollback(True)
    staff = set(Member.objects.filter(is_staff=True).values_list("pk", flat=True))
    every = {pk: career for pk, career in kept.careers.items() if pk not in staff}
    assert as_json(holders(kept.contenders(staff), HOLDERS)) == as_json(holders(every, HOLDERS))


def as_json(figures):
    return json.dumps(figures if isinstance(figures, dict) else figures.saved(), sort_keys=True)


@pytest.mark.parametrize("seed", range(2))
def test_they_follow_every_kind_of_change(club, seed):
    evening = Evening(seed)
    change_settings(None, nicknames_only=bool(seed % 2))
    services.record([evening.entry(evening.any_day().replace(month=3)) for _ in range(12)], None)
    asked = [
        (Scope(), ("total",), 0),
        (Scope(), ("rating",), 2),
        (Scope(4, MARCH.first, MARCH.last), ("marks", "games"), 0),
        (Scope(4, MARCH.first, date(2026, 4, 12)), ("top_rate", "average_place"), 3),
        (Scope(group=evening.group), ("games",), 2),
    ]
    year = Period.year_holding(APRIL.first, club)
    awards = [Award(kind=kind, places=2) for kind in ("highest", "average_place", "busts")]
    set_awards(year, [*awards, *other_awards(evening.group)], None)
    for step in range(30):
        evening.step()
        for each in evening.dice.sample(asked, 2):
            check_standings(*each, viewers_names(Club.load()))
        check_awards(year, AwardLists().of(year)) if step % 3 == 0 else check_replays()


def fresh(monkeypatch, read):
    """What a server that has just started would give. What is kept stays as it is."""
    with monkeypatch.context() as patch, cache.batch(), transaction.atomic():
        patch.setattr(memory.figures, "slots", {})
        answer = read()
        transaction.set_rollback(True)
    return answer


def page_text(client, query, language):
    text = client.get(f"/standings/?{query}", headers={"Accept-Language": language}).text
    return re.sub(r'name="csrfmiddlewaretoken" value="\w+"', "", text)


@pytest.mark.parametrize(("seed", "query"), [(0, "period=all"), (1, "month=2026-04&sort=-rating")])
def test_the_page_is_what_a_fresh_server_gives(club, client, monkeypatch, seed, query):
    evening = Evening(seed)
    dice, other = evening.dice, add_rule_set(preset("m-tomo"), None, name="Circles")
    change_settings(None, has_league=True, has_rating=True, has_grades=True, min_games=2)

    def play(day=APRIL.first, rules=evening.rules):
        services.record([replace(evening.entry(day), rules=rules)], None)

    def add_season():
        Competition.objects.create(name="Spring", first=MARCH.first, last=APRIL.last)
        log_change("season.added", None)

    changes = [
        lambda: play(date(2026, 4, 2)),
        lambda: play(date(2025, 12, 1)),
        lambda: play(rules=other),
        lambda: change_member(
            Member.objects.get(pk=Revision.objects.last().players[0]), None, name="Renamed"
        ),
        lambda: change_settings(None, nicknames_only=True),
        lambda: add_group("B", None),
        add_season,
        evening.correct_or_void,
    ]
    play()
    for change in dice.sample(changes, len(changes)):
        for step in (change, play, play):  # The page is kept from the second game on.
            step()
            read = partial(page_text, client, query, "en")
            assert read() == fresh(monkeypatch, read)
    read = partial(page_text, client, query, "ja")
    assert read() == fresh(monkeypatch, read)


def test_the_kept_buttons_follow_the_reader_and_a_first_yakuman(as_viewer, as_staff, play, players):
    def buttons(client):
        page = client.get("/standings/?month=2026-04").text
        return [x for x in ("My page", "Month close", "Yakuman roll") if x in page]

    for _game in range(3):
        play()
        assert [buttons(as_staff), buttons(as_viewer)] == [["Month close"], []]
    as_viewer.post("/standings/me/", {"member": players[0].pk})
    assert buttons(as_viewer) == ["My page"]
    play(yakuman=[{"winner": "E"}])
    assert buttons(as_viewer) == ["My page", "Yakuman roll"]


def test_one_more_game_leaves_the_rest_of_the_page_unread(club, client):
    evening = Evening(0)
    for _ in range(3):
        services.record([evening.entry(APRIL.first)], None)
        with CaptureQueriesContext(connection) as queries:
            assert client.get("/standings/?period=all").status_code == 200
    assert not [
        x for x in queries if re.search("ledger_ruleversion|members_group|seasons_", x["sql"])
    ]


def test_they_notice_a_log_that_went_back_and_on_again(club):
    """As after a restore, or a write that failed after reading them."""
    evening = Evening(0)
    evening.play()
    for is_undone in (True, False):
        with transaction.atomic():
            evening.play()
            check_standings(Scope(), ("total",), 0, lambda member: member)
            check_replays()
            transaction.set_rollback(is_undone)


def test_after_a_game_only_its_players_are_read(club):
    evening = Evening(0)
    services.record([evening.entry(MARCH.first) for _ in range(20)], None)
    assert len(RankedLines.of(Scope(), ("rating",))) > 20
    evening.play()
    with CaptureQueriesContext(connection) as queries, loading() as loaded:
        assert len(RankedLines.of(Scope(), ("rating",))[:1]) == 1
    assert len(loaded) <= 5
    assert not [query for query in queries if "league_checkpoint" in query["sql"]]


def test_work_that_keeps_briefly_drops_only_what_it_added():
    def read(key):
        return memory.renewed(key, lambda old: (old or 0) + 1, lambda _: 1)

    read("usual")
    with memory.briefly():
        assert [read("usual"), read("past"), read("past")] == [2, 1, 2]
    assert [read("usual"), read("past"), read("past")] == [3, 1, 2]


def test_the_memory_drops_what_was_read_longest_ago():
    def read(key):
        return memory.renewed(key, lambda old: (old or 0) + 1, lambda _: memory.MOST_BYTES // 2)

    assert [read(key) for key in "abacab"] == [1, 1, 2, 1, 3, 1]
