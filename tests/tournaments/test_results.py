"""A whole tournament against sums made here, and what is handed out afterwards."""

import csv
from collections import Counter
from io import BytesIO, StringIO
from random import Random

import openpyxl
import pytest

from club.backups.verify import faults
from club.league.models import Award
from club.ledger import services
from club.ledger.erasing import erase
from club.ledger.merging import merge
from club.ledger.rule_sets import add_rule_set
from club.ledger.selectors import Scope, tallies_by_member
from club.members.changes import change_settings
from club.members.models import Member
from club.members.roster import change_member
from club.seasons.awards import set_awards
from club.seasons.finishing import finish
from club.tournaments.services.penalties import give_penalty
from club.tournaments.services.settings import save_tournament
from club.tournaments.standings import standings_of
from scoring import Game, Refusal, preset
from scoring.standings import TotalAndMarks
from tests.cast import POINTS
from tests.pages import open_form
from tests.roster import members_named
from tests.tournaments.making import make_tournament, record_table, seat_round, table_entry

FILLERS, LEAVER, LATE = (19, 20, 21), 18, 7
BONUS = (50_000, 10_000, -10_000, -30_000)  # uma and oka, at 25,000 returning 30,000


def by_hand(numbers, points):
    best_first = sorted(points, reverse=True)
    return {
        n: p - 30_000 + BONUS[best_first.index(p)] for n, p in zip(numbers, points, strict=True)
    }


def draw_points(random):
    points = [100 * each for each in random.sample(range(150, 330), 3)]
    points.append(100_000 - sum(points))
    return points if len(set(points)) == 4 else draw_points(random)


def sheets_of(response):
    book = openpyxl.load_workbook(BytesIO(response.getvalue()))
    return {sheet.title: list(sheet.values) for sheet in book}


def test_eighteen_players_three_rounds_and_a_final(as_staff, as_viewer, play):
    rules = add_rule_set(preset("m-league"), None, name="Cup rule")
    cup, random, results = make_tournament(21, rule_sets=[rules.pk]), Random(18), {}
    cup.entrants.filter(number__in=FILLERS).update(is_filler=True)
    cup.entrants.filter(number=3).update(handicap=15_000)
    Member.objects.filter(name="P05").update(is_guest=True)

    def play_round(*seated):
        for table, numbers in zip(seat_round(cup, *seated), seated, strict=True):
            points = draw_points(random)
            results[table] = by_hand(numbers, points)
            table.game_id = record_table(table, Game(points=points), None).revision.game_id

    def totals():
        sums = Counter({3: 15_000, LATE: -20_000})
        for table in (each for each in results if each.round.number <= 3):
            sums.update(results[table])
        return {n: total for n, total in sums.items() if n not in (*FILLERS, LEAVER)}

    for number in (1, 2, 3):
        here = random.sample([*range(1, 18), 19, 20, LEAVER if number < 3 else 21], 20)
        play_round(*(here[at : at + 4] for at in range(0, 20, 4)))
        play(names=[f"P{n:02}" for n in here[:4]], day=cup.first, rules=rules)  # at lunch
    cup.entrants.filter(number=LEAVER).update(is_withdrawn=True)
    late = cup.entrants.get(number=LATE).member_id
    form = open_form(as_staff, f"/tournaments/{cup.pk}/penalties/", "Save the penalty")
    form.send(member=late, round=2, total="20", reason="Ten minutes late")
    finalists = sorted(totals(), key=totals().get)[-4:]
    cup.cuts.create(after=3, carry="half")
    cup.entrants.filter(number__in=finalists).update(cuts_passed=1)
    play_round(finalists)
    *_, final = results.values()
    # A correction that lifts someone who missed the cut above a finalist.
    fifth = sorted(totals(), key=totals().get)[-5]
    table = min((each for each in results if fifth in results[each]), key=lambda x: x.round.number)
    points = [97_000 if n == fifth else 400 * at for at, n in enumerate(results[table])]
    points[points.index(97_000)] += 100_000 - sum(points)
    services.correct(table.game_id, table_entry(table, Game(points=points)), 1, None)
    results[table] = by_hand(results[table], points)
    sums = totals()
    assert sums[fifth] > min(sums[n] for n in finalists)
    for n in finalists:  # Half, to 0.1 pt, away from zero.
        sums[n] = (abs(sums[n]) + 100) // 200 * 100 * (1 if sums[n] > 0 else -1) + final[n]
    order = sorted(sums, key=lambda n: (n not in finalists, -sums[n]))
    expected = [(rank, f"P{n:02}", sums[n]) for rank, n in enumerate(order, start=1)]

    set_awards(cup, [Award(kind="every_nth", run=5)], None)
    open_form(as_staff, f"/tournaments/{cup.pk}/finish/", "Finish").send()
    cup.refresh_from_db()
    *ranked, left = standings_of(cup).rows
    assert [(x.rank, x.name, x.row.score.total) for x in ranked] == expected
    assert (left.rank, left.name, left.tally.games) == (None, "P18", 2)
    page = as_viewer.get(cup.get_absolute_url())
    lucky = [(prize.winners, prize.figure) for prize in page.context["awards"]]
    assert lucky == [(expected[n - 1][1], f"Rank {n}") for n in (5, 10, 15)]
    assert "Ten minutes late" in page.text
    assert "P19" not in page.text
    assert "Cup" in as_viewer.get(f"/standings/members/{ranked[4].member.pk}/").text
    report = as_staff.get(f"/tournaments/{cup.pk}/report.csv").content
    assert report.startswith(b"\xef\xbb\xbfrank,name,number,country,score")
    rows = list(csv.reader(StringIO(report.decode())))[1:-1]
    in_pt = [(rank, name, total / 1000) for rank, name, total in expected]
    assert [(int(row[0]), row[1], float(row[4])) for row in rows] == in_pt
    change_member(ranked[0].member, None, number="007")
    book = sheets_of(as_staff.get(f"/tournaments/{cup.pk}/workbook/"))
    [champion] = [row for row in book["Entrants"] if "007" in row]
    assert (champion[-3], champion[1], champion[-2]) == in_pt[0]
    assert [row[:3] for row in book["Standings"][-18:-1]] == in_pt
    assert Counter(row[3] for row in book["Every game"][1:]) == {1: 5, 2: 5, 3: 5, "Final": 1}
    assert book["Penalties"][-1] == (2, "P07", -20, "Ten minutes late")
    assert not list(faults())


@pytest.fixture
def cup(club):
    """Two rounds of four players, in which P01 has a handicap and a penalty in the second."""
    cup = make_tournament(4)
    cup.entrants.filter(number=1).update(handicap=5_000)
    record_table(*seat_round(cup, (1, 2, 3, 4)), Game(points=POINTS), None)
    record_table(*seat_round(cup, (2, 3, 4, 1)), Game(points=(77700, 9000, 8000, 5300)), None)
    give_penalty(cup, Member.objects.get(name="P01"), 2, TotalAndMarks(-20_000), None, "Chombo")
    return cup


def test_a_penalty_follows_the_games_into_the_club_and_a_handicap_never_does(cup):
    row = next(line.row for line in standings_of(cup).rows if line.name == "P01")
    for counts in (False, True):
        cup.counts_in_club = counts
        save_tournament(cup, None)
        totals = {who: tally.total for who, tally in tallies_by_member(Scope()).items()}
        assert totals.get(row.who) == (row.score.total - 5_000 if counts else None)
        assert not list(faults())


def test_viewers_get_nothing_of_a_hidden_round_and_it_cannot_be_finished(cup, as_viewer, as_staff):
    cup.hidden_from = 2
    save_tournament(cup, None)
    address, first = cup.get_absolute_url(), Member.objects.get(name="P01").pk
    now = standings_of(cup)
    secrets = [now.columns.ranking.text(now.rows[0].row), "77,700", "Chombo"]
    assert all(secret in as_staff.get(address).text for secret in secrets)
    for page in ("", "poster/", "picture/", f"players/{first}/"):
        assert not [each for each in secrets if each in as_viewer.get(address + page).text], page
    assert "Chombo" not in as_viewer.get(f"/standings/members/{first}/").text
    book = sheets_of(as_staff.get(f"{address}workbook/?for_members"))
    assert (len(book["Every game"]), "Round 2" in str(book)) == (2, False)
    with pytest.raises(Refusal, match="hidden"):
        finish(cup, None)


def test_a_months_workbook_leaves_out_games_that_stay_out(cup, as_staff, play):
    cup.counts_in_club = False
    save_tournament(cup, None)
    play(day=cup.first)
    book = sheets_of(as_staff.get(f"/months/{cup.first:%Y-%m}.xlsx"))
    assert not [name for name, rows in book.items() if "P01" in str(rows) and "Fees" not in name]


def test_an_erased_entrant_leaves_no_name_or_country_in_the_report(cup, as_staff):
    cup.entrants.filter(number=1).update(country="=Japan")
    address = f"{cup.get_absolute_url()}report.csv"
    assert "P01,1,'=Japan," in as_staff.get(address).text
    erase(Member.objects.get(name="P01"), None)
    assert not [word for word in ("P01", "Japan") if word in as_staff.get(address).text]


def test_a_merged_entrant_keeps_their_place_and_a_finished_table_its_figures(cup, as_viewer):
    before = standings_of(cup).rows[0]
    finish(cup, None)
    [same] = members_named(["The same"], None)
    merge(before.member, same, None, "")
    change_settings(None, has_league=False)
    for after in (None, 2):
        top = standings_of(cup, after).rows[0]
        assert (top.name, top.row.score) == ("The same", before.row.score)
    services.set_void(cup.own_rounds.last().tables.get().game_id, True, 1, None)
    page = as_viewer.get(cup.get_absolute_url())
    assert (page.context["prizes"][0].winners, len(page.context["differences"])) == ("The same", 4)
