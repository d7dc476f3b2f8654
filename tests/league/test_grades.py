import io
import math
from datetime import date
from fractions import Fraction

import pytest
from django.core.management import CommandError, call_command

from club.league.checkpoints import ReplayAudit, replayed
from club.league.grades import wall
from club.league.grades.ladders import ladder_of, save_ladder, usual_ladder
from club.league.grades.replay import Grades
from club.league.models import Checkpoint, Grade
from club.ledger.games import games_between
from club.ledger.rule_sets import default_rule_set
from club.ledger.selectors import Scope
from club.members.changes import change_settings
from club.members.models import Club
from club.members.roster import add_member, change_member
from club.publishing.site.pages import SiteMap
from club.publishing.site.rendering import render_page
from club.tournaments.services.settings import save_tournament
from scoring import Game
from tests.cast import POINTS
from tests.league.test_rating import MARCH, MAY, History
from tests.pages import open_form
from tests.tournaments.making import make_tournament, record_table, seat_round

LADDER = "/grades/ladder/?players=4"


@pytest.fixture(autouse=True)
def _switched_on(club):
    change_settings(None, has_grades=True)


def listed(client):
    grades = client.get("/grades/").context["wall"].grades
    return [(name, [holder.member.label for holder in holders]) for name, holders in grades]


def plain_replay(players, last):
    """From what was entered, and sharing no code with the grades."""
    ladder, held = ladder_of(players), {}
    for game in games_between(date(2000, 1, 1), last):
        places = sorted(seat.place for seat in game.seats)
        for seat in game.seats if len(places) == players else ():
            step, points = held.get(seat.member.pk, (0, ladder[0].start))
            grade = ladder[step]
            covered = [grade.by_place[n] for n, place in enumerate(places) if place == seat.place]
            points += math.ceil(Fraction(sum(covered), len(covered)))
            up = points >= grade.promotion and grade is not ladder[-1]
            down = points < 0 and grade.can_drop and step > 0
            step += up - down
            held[seat.member.pk] = step, ladder[step].start if up or down else max(points, 0)
    return held


def change_ladder(dice, players):
    grades = [
        Grade(
            players=players,
            name=f"G{n}",
            start=dice.randrange(5),
            promotion=dice.randrange(5, 15),
            by_place=[dice.randrange(-9, 16) for _ in range(players)],
            can_drop=dice.random() < 0.7,
        )
        for n in range(dice.randrange(5))
    ]
    save_ladder(players, grades, None)


@pytest.mark.parametrize("seed", range(2))
def test_any_history_and_ladder_give_what_a_plain_replay_gives(seed, three_player, monkeypatch):
    monkeypatch.setattr(Grades, "stride", 3)
    history = History(seed, [default_rule_set(), default_rule_set(), three_player])
    for _ in range(4):
        history.import_some()
    for turn in range(16):
        players = history.dice.choice((3, 4, 4))
        history.step() if turn % 4 else change_ladder(history.dice, players)
        assert list(ReplayAudit(Grades).faults()) == []
        last = history.dice.choice((history.day(), Scope().last))
        assert replayed(Grades, players, last).by_member == plain_replay(players, last)


@pytest.mark.parametrize("players", [3, 4])
def test_the_usual_ladder_can_be_saved_as_it_is(as_owner, players):
    open_form(as_owner, f"/grades/ladder/?players={players}", "Save").send()
    stored = [(each.name, each.terms) for each in Grade.objects.all()]
    assert stored == [(each.name, each.terms) for each in usual_ladder(players)]
    assert [stored[n][0] for n in (0, 9, 10, 19)] == ["10 kyu", "1 kyu", "1 dan", "10 dan"]


def test_verify_finds_a_wrong_grade_and_rebuild_mends_it(play, players):
    play()
    replayed(Grades, 4)
    Checkpoint.objects.update(state=f"[[{players[0].pk}, 19, 0, 0]]")
    out = io.StringIO()
    with pytest.raises(CommandError, match="rebuild"):
        call_command("verify", stdout=out)
    assert out.getvalue() == "The stored 4-player grades are wrong from 2026-04-10 on.\n"
    call_command("verify", "--rebuild", stdout=out)
    assert replayed(Grades, 4).namer()(players[0].pk) == "9 kyu"


def test_a_tournament_that_stays_out_earns_no_grade(club):
    tournament = make_tournament(4, counts_in_club=False)
    [table] = seat_round(tournament, (1, 2, 3, 4))
    record_table(table, Game(points=POINTS), None)
    assert replayed(Grades, 4).by_member == {}
    tournament.counts_in_club = True
    save_tournament(tournament, None)
    assert len(replayed(Grades, 4).by_member) == 4


def test_a_members_page_says_how_far_the_next_grade_is(as_viewer, play, players):
    play()
    page = as_viewer.get(f"/standings/members/{players[0].pk}/").text
    assert "40 more to reach 8 kyu" in page
    assert "2 first places in a row would do it" in page
    assert "Promoted on Fri 10 Apr 2026" in page


def test_the_standings_give_the_grade_at_the_end_of_their_period(as_viewer, play):
    for day in (MARCH, MAY, MAY):
        play(day=day)
    march, may = (as_viewer.get(f"/standings/?month=2026-0{n}").text for n in (3, 5))
    assert ">9 kyu<" in march
    assert ">8 kyu<" not in march
    assert ">8 kyu<" in may


def test_a_house_without_grades_sees_none(as_owner, play, players):
    play()
    change_settings(None, has_grades=False)
    for address in ("/standings/", f"/standings/members/{players[0].pk}/", "/menu/"):
        page = as_owner.get(address).text
        assert "kyu" not in page
        assert "/grades/" not in page
    assert [as_owner.get(each).status_code for each in ("/grades/", LADDER)] == [404, 404]


def test_the_wall_lists_members_by_grade_and_points(as_viewer, play, players, monkeypatch):
    play()
    change_member(players[2], None, is_guest=True)
    change_member(players[3], None, is_staff=True)
    assert listed(as_viewer) == [("9 kyu", ["佐藤"]), ("10 kyu", ["鈴木"])]
    monkeypatch.setattr(wall, "MOST_LISTED", 1)
    change_member(players[0], None, is_retired=True)
    assert listed(as_viewer) == [("10 kyu", ["鈴木"])]


def test_the_list_is_published_under_the_names_that_viewers_see(play, players):
    play()
    change_member(players[0], None, nickname="さとちん")
    club = change_settings(None, nicknames_only=True)
    page = render_page(SiteMap(club).pages["grades-4p.html"], club)
    assert ("さとちん" in page, "佐藤" in page, "/ladder/" in page) == (True, False, False)


def test_the_owner_edits_adds_and_removes_grades_and_goes_back(as_owner, play):
    play()
    added = {"name": "見習い", "start": 0, "promotion": "１０", "position": 0, "place_4": "▲5"}
    added |= {"place_1": 5, "place_2": 10, "place_3": 0}
    typed = {f"form-20-{key}": value for key, value in added.items()}
    typed |= {"form-0-DELETE": "on", "form-1-name": "白帯"}
    assert open_form(as_owner, LADDER, "Save").send(**typed).status_code == 302
    assert ladder_of(4)[0].terms == (0, 10, (5, 10, 0, -5), False)
    assert listed(as_owner) == [("白帯", ["鈴木"]), ("見習い", ["佐藤", "髙橋", "田中"])]
    assert ladder_of(3)[0].name == "10 kyu"
    open_form(as_owner, LADDER, "Go back").send()
    assert listed(as_owner)[0] == ("9 kyu", ["佐藤"])


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ({"form-12-promotion": 300}, "more than the starting points"),
        ({"form-0-name": "9 KYU"}, "Two grades are called"),
        ({"form-0-name": "a\tb"}, "Nothing was saved"),
        ({"form-0-place_1": "many"}, "is not a number"),
        ({"form-20-name": "Half done"}, "This field is required"),
        ({f"form-{n}-DELETE": "on" for n in range(20)}, "at least one grade"),
        ({"form-TOTAL_FORMS": 10**9, "form-INITIAL_FORMS": 10**9}, "at most 40"),
    ],
)
def test_a_bad_ladder_is_refused(as_owner, typed, error):
    assert error in open_form(as_owner, LADDER, "Save").send(**typed).text
    assert not Grade.objects.exists()


def test_the_settings_switch_grades_on_as_they_do_every_other_feature(as_owner):
    change_settings(None, has_grades=False)
    switches = [field.name for field in Club._meta.fields if field.name.startswith("has_")]
    open_form(as_owner, "/settings/", "Save").send(**dict.fromkeys(switches, "on"))
    assert [name for name in switches if not getattr(Club.load(), name)] == []
    assert as_owner.get("/grades/").status_code == 200


def test_someone_graded_on_paper_goes_on_from_that_grade(as_staff, play, players):
    play()
    assert listed(as_staff)[0] == ("9 kyu", ["佐藤"])
    open_form(as_staff, f"/members/{players[0].pk}/edit/", "Save").send(starting_grade=11)
    add_member("古参", None, starting_grade=12)
    assert listed(as_staff)[:2] == [("3 dan", ["古参"]), ("2 dan", ["佐藤"])]
    assert replayed(Grades, 4).held_by(players[0].pk).points == 200 + 30
    assert replayed(Grades, 3).held_by(players[0].pk) is None
    assert not list(ReplayAudit(Grades).faults())


@pytest.mark.parametrize(
    ("names", "held"), [("xABCD", "BCD"), ("AyCD", "yCD"), ("ABD", "BBD"), ("pqrs", "qrs")]
)
def test_starting_grades_follow_an_edited_ladder(names, held):
    def save(names):
        terms = {"start": 0, "promotion": 9, "by_place": [3, 2, 1, 0], "can_drop": False}
        save_ladder(4, [Grade(players=4, name=name, **terms) for name in names], None)

    save("ABCD")
    graded = [add_member(f"M{at}", None, starting_grade=at) for at in (1, 2, 3)]
    save(names)
    assert "".join(replayed(Grades, 4).namer()(each.pk) for each in graded) == held
