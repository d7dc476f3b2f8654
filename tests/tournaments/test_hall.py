"""The hall's screen, the clock, a player's phone, the reveal and the paper."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.urls import reverse
from django.utils import timezone
from django.utils.html import strip_tags

from club.members.models import Member
from club.members.viewers import change_viewing
from club.seasons.models import Cut
from club.tournaments.entry.links import TableLink
from club.tournaments.hall.reveal import RankLine, RankLists, Reveal
from club.tournaments.progress import Progress
from club.tournaments.services import hiding
from club.tournaments.services.cuts import make_cut
from club.tournaments.services.draws import draw_rounds
from scoring import Game, Refusal
from tests.pages import open_form
from tests.tournaments.making import make_tournament, record_table, seat_round

# Under the usual rule, the order after these is P01, P05, P02, P06, P07, P03, P08, P04.
FIRST, SECOND = (50000, 30000, 15000, 5000), (40000, 29000, 21000, 10000)
MINUTE = 60_000


@pytest.fixture
def cup(owner):
    return make_tournament(8, round_minutes=50, planned_rounds=3)


@pytest.fixture
def tables(cup):
    return seat_round(cup, (1, 2, 3, 4), (5, 6, 7, 8))


@pytest.fixture
def wait(monkeypatch):
    """Stops time, and moves it on by so many minutes."""
    moment = [timezone.now().replace(microsecond=0)]
    monkeypatch.setattr("django.utils.timezone.now", lambda: moment[0])
    return lambda minutes: moment.insert(0, moment[0] + timedelta(minutes=minutes))


def address(name, cup, *more):
    return reverse(f"tournaments:{name}", args=[cup.pk, *more])


def words(response):
    main = re.search(r"<main.*</main>", response.text, re.DOTALL)[0]
    return " ".join(unescape(strip_tags(main)).split())


def names_in(response):
    return " ".join(re.findall(r"P\d\d", words(response)))


def finish(tables):
    for table, points in zip(tables, (FIRST, SECOND), strict=False):
        record_table(table, Game(points=points), None)


def minutes_left(client, cup):
    """Of each countdown on the hall's screen, as its script works them out."""
    page = client.get(address("screen", cup))
    clocks = re.findall(r'data-ends="(\d+)"\s+data-stopped="(\d*)"\s+data-extra="(\d+)"', page.text)
    now = page["Jancho-Now"]
    return [
        (int(ends) - int(stopped or now)) / MINUTE + int(more) for ends, stopped, more in clocks
    ]


def test_the_screen_follows_the_tournament_by_itself(as_viewer, as_staff, cup):
    def shown():
        return words(as_viewer.get(address("screen", cup)))

    assert "The seating will appear here." in shown()
    tables = seat_round(cup, (8, 2, 3, 4), (5, 6, 7, 1))
    assert "Seating for Round 1 P01 Table 2 N P02 Table 1 S" in shown()
    open_form(as_staff, address("clock", cup), "Start the round").send()
    assert len(minutes_left(as_viewer, cup)) == 1
    finish(tables[:1])
    assert "1 table is still out Table 2 P05" in shown()
    finish(tables[1:])
    assert "Standings after Round 1 1 P05 +70.0 1 P08 +70.0" in shown()
    seat_round(cup, (1, 2, 3, 4), (5, 6, 7, 8))
    assert re.search("Seating for Round 2 .* Standings after Round 1", shown())


def test_the_clock_starts_pauses_is_corrected_and_gives_extra_time(as_staff, cup, tables, wait):
    def press(label, **typed):
        open_form(as_staff, address("clock", cup), label).send(**typed)
        return minutes_left(as_staff, cup)

    assert press("Start the round") == [50]
    wait(10)
    assert press("Pause") == [40]
    wait(7)
    assert press("1 minute more") == [41]
    assert press("Resume") == [41]
    wait(1)
    assert press("Extend", table=2, minutes="５") == [40, 45]
    assert press("Set the clock", left="12.30") == [12.5, 17.5]
    for wrong in ("", "soon", "12:75", "601", "-1"):
        assert press("Set the clock", left=wrong) == [12.5, 17.5]
    assert press("Remove") == [12.5]
    wait(30)
    assert press("1 minute more") == [1]
    assert press("Take back the start") == []


def test_a_phone_has_its_own_table_first_and_hears_nothing_of_results(
    as_viewer, as_staff, cup, tables, django_assert_num_queries
):
    seat_round(cup, (1, 2, 7, 8), (5, 6, 3, 4))
    page = address("seating", cup)
    as_viewer.post(reverse("league:me"), {"member": tables[1].players[2]})
    first = as_viewer.get(page)
    assert "Table 2 W E P05 S P06 W P07 N P08 Round 2 Table 1 W Seating for" in words(first)
    stamp = {"stamp": re.search(r'data-stamp="(\w+)"', first.text)[1]}
    finish(tables[:1])
    assert as_viewer.get(page, stamp).status_code == 204
    with django_assert_num_queries(2):  # the club, and its last change
        assert "Jancho-Now" in as_viewer.get(page, stamp)
    open_form(as_staff, address("clock", cup), "Start the round").send()
    assert "data-ends" in as_viewer.get(page, stamp).text
    record_table(tables[1], Game(points=SECOND), None)
    assert "Seating for Round 2" in as_viewer.get(page, stamp).text


def test_ranks_are_revealed_from_the_bottom_and_nothing_more(as_viewer, as_staff, cup, tables):
    def press(label):
        open_form(as_staff, address("reveal", cup), label).send(round=1)
        return names_in(as_staff.get(address("screen", cup)))

    press("Hide the results")
    finish(tables[:1])
    with pytest.raises(Refusal, match="every table"):
        hiding.reveal(cup, 1, None)
    record_table(tables[1], Game(points=SECOND), None)
    assert names_in(as_staff.get(address("screen", cup))) == ""
    assert press("Reveal rank 8") == "P04 P04"
    assert press("All up to rank 4") == "P06 P06 P07 P03 P08 P04"
    assert press("Reveal rank 3").startswith("P02 P02 P06")
    assert press("Reveal rank 2").startswith("P05 P05 P02")
    for page in (
        address("screen", cup),
        address("screen", cup) + "?show=standings",
        cup.get_absolute_url(),
    ):
        assert "+70.0" not in as_viewer.get(page).text
    assert press("Reveal the champion").startswith("P01 P01 P05")
    assert "+70.0" in as_viewer.get(reverse("league:standings")).text


def test_shared_ranks_come_together_and_the_podium_one_at_a_time():
    ranks = [1, 2, 3, 3, *range(5, 20), 20, 20]
    reveal = Reveal([RankLine(rank, "", []) for rank in ranks], RankLists([], []))
    assert reveal.steps == [(20, 2), (17, 5), (12, 10), (11, 11), (5, 17)]
    assert Reveal(reveal.hidden[:4], RankLists(reveal.hidden[4:], [])).steps == [(3, 19)]


def test_the_paper_has_viewers_names_and_slips_open_only_their_table(
    as_staff, cup, tables, settings
):
    settings.PUBLIC_HOSTS = ["jancho.example"]
    change_viewing(None, viewing="link", nicknames_only=True)
    for member in Member.objects.all():
        Member.objects.filter(pk=member.pk).update(nickname=member.name.replace("P", "Nick"))
    finish(tables)
    pages = [address(name, cup, 1) for name in ("slips", "wall", "standings_sheet")]
    slips, wall, sheet, cards = map(as_staff.get, [*pages, address("cards", cup)])
    assert re.findall(r'data-link="([^"]+)"', slips.text) == [
        f"https://jancho.example{TableLink.of(table).path}" for table in tables
    ]
    assert "Table 2 Cup Seat Name Final points Place Signature E Nick05 S Nick06" in words(slips)
    assert "Nick07 Table 2 W" in words(wall)
    assert "1 Nick01 +70.0+70.0 2 Nick05" in words(sheet)
    assert "7 Nick07 Round Table Place Result So far 1 Table 2 W 2 3 Cup" in words(cards)
    assert [names_in(page) for page in (slips, wall, sheet, cards)] == [""] * 4


def test_a_further_round_ends_a_reveal_that_had_begun(as_viewer, cup, tables):
    hiding.hide(cup, 1, None)
    finish(tables)
    hiding.reveal(cup, 3, None)
    assert names_in(as_viewer.get(address("screen", cup))) == "P03 P03 P08 P04"
    finish(seat_round(cup, (4, 3, 2, 1), (8, 7, 6, 5)))
    assert names_in(as_viewer.get(address("screen", cup))) == ""


def test_no_draw_or_cut_gives_hidden_results_away(cup, tables):
    hiding.hide(cup, 1, None)
    finish(tables)
    cup.refresh_from_db()
    for method in ("standings", "swiss"):
        with pytest.raises(Refusal, match="hidden results"):
            draw_rounds(Progress(cup), method, 1, None)
    with pytest.raises(Refusal, match="hidden results"):
        make_cut(Progress(cup), Cut(carry="all"), 4, None)
    draw_rounds(Progress(cup), "rarely", 1, None)
    assert cup.own_rounds.count() == 2
