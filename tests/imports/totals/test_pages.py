import re
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError
from django.urls import reverse

from club.ledger import erasing
from club.ledger.models import PastHonour, PastTotal
from club.members.changes import change_settings
from club.members.roster import add_member, find_member
from tests.cast import NAMES
from tests.ledger.pages import SlipPage
from tests.pages import open_form

PAST = "/past/"


def saved(client, address, fields):
    """Previews, answers and presses the button."""

    def post(**more):
        file = {"file": SimpleUploadedFile("old.csv", fields["file"])} if "file" in fields else {}
        return client.post(address, fields | file | more)

    digest = {"totals-digest": post().context["form"].digest}
    return post(**digest, **{"totals-save": post(**digest).context["plan"].digest})


@pytest.mark.parametrize(
    ("address", "fields"),
    [
        (PAST, {"file": "名前,合計,対局数\n佐藤,▲12.5,4".encode("cp932"), "totals-year": 2025}),
        ("/import/", {"file": "2025年\n名前,合計,対局数\n佐藤,▲12.5,4".encode("cp932")}),
        (PAST, {"pasted": "2025年\n名前\t合計\t対局数\n佐藤\t-12.5\t4"}),
        (
            "/past/by-hand/",
            {"year": 2025, "grid-name": ["鈴木", "佐藤"]}
            | {"grid-total": ["", "▲12.5"], "grid-games": ["", "４"]},
        ),
    ],
)
def test_three_ways_in(as_owner, rows, address, fields):
    fields = fields | {"totals-encoding": "cp932"} if "file" in fields else fields
    assert saved(as_owner, address, fields).status_code == 302
    assert [(x["name"], x["total"], x["games"]) for x in rows("--year", "2025").values()] == [
        ("佐藤", -12.5, 4)
    ]


def test_only_what_was_previewed_is_saved(as_owner):
    fields = {"pasted": "name,2025\nAnn,5"}
    page = as_owner.post(PAST, fields)
    assert "new member" in page.text
    fields |= {"totals-digest": page.context["form"].digest, "totals-save": "of another preview"}
    assert as_owner.post(PAST, fields).status_code == 200
    assert not PastTotal.objects.exists()


def test_totals_are_voided_singly_or_all(as_owner, bring, rows):
    bring("名前,合計\nA,3\nB,2\nC,1")
    address = reverse("imports:past_table", args=[PastTotal.objects.first().change_id])
    open_form(as_owner, address, "Void").send()
    assert [*rows()] == ["B", "C"]
    open_form(as_owner, address, "Void the whole").send()
    assert rows() == {}
    assert "Voided past totals (2)" in as_owner.get(reverse("auditlog:log")).text


@pytest.mark.parametrize("table", ["名前,合計\nA,5", "名前,4/12,5/10,対局数\nA,2,3,8"])
def test_every_page_opens_on_totals_alone(as_owner, bring, table):
    change_settings(None, has_league=True, has_rating=True, has_board=True)
    bring(table)
    member = find_member("A").pk
    pages = [reverse(f"league:{name}") for name in ("standings",)] + [reverse("insights:race")]
    pages += [reverse(name, args=[member]) for name in ("league:member", "insights:detail")]
    for page in pages:
        for query in ("", "?year=2025", "?day=2025-04-12"):
            assert as_owner.get(page + query).status_code == 200, page + query
    for page in ("/", "/board/", "/day/2025-04-12/", PAST):
        assert as_owner.get(page, follow=True).status_code == 200, page
    assert "Includes past totals" in as_owner.get(pages[0]).text


def test_a_month_says_that_its_year_has_totals(as_viewer, bring):
    bring("名前,合計\nA,5")
    page = as_viewer.get("/standings/?month=2025-06").text
    assert re.search(r'past totals for 2025.*href="/standings/\?year=2025', page, re.S)
    assert "past totals for" not in as_viewer.get("/standings/?month=2026-01").text


def test_games_added_later_are_marked(as_owner, bring, play):
    bring(f"名前,合計\n{NAMES[0]},5")
    assert "Has games too" not in as_owner.get(PAST).text
    play(day=date(2025, 3, 1))
    assert "Has games too" in as_owner.get(PAST).text


@pytest.mark.parametrize(("kind", "page"), [("title", "records"), ("yakuman", "yakuman")])
def test_an_honour_shows_until_it_is_voided(as_owner, as_viewer, players, kind, page):
    change_settings(None, has_league=True)
    address, member = reverse(f"imports:past_{kind}"), players[0]
    open_form(as_owner, address, "Add").send(member=member.pk, year=2019, name=f"{member.name}杯")
    for shown in (reverse(f"insights:{page}"), reverse("league:member", args=[member.pk])):
        assert f"{member.name}杯" in as_viewer.get(shown).text
    erasing.erase(member, None, erasing.erasure_of(member, [member.name]))
    assert PastHonour.objects.get().name == "■杯"
    open_form(as_owner, address, "Void").send()
    assert "杯" not in as_viewer.get(reverse(f"insights:{page}")).text


def test_entering_a_game_into_a_total_is_a_question(as_staff, players, bring):
    bring(f"名前,合計\n{NAMES[0]},5")
    page, typed = SlipPage(as_staff, "/enter/").seat(players), ("423", "281", "186", "110")
    assert page.confirming(typed, day="2026-01-05") == {}
    assert page.save(typed, day="2025-03-01")["state"] != "saved"
    confirmed = page.confirming(typed, day="2025-03-01")
    assert [*confirmed] == ["past"]
    assert page.save(typed, day="2025-03-01", confirmed=confirmed)["state"] == "saved"


@pytest.mark.parametrize(("answer", "names"), [("", []), ("林", ["林"]), ("林さん", ["林さん"])])
def test_a_close_name_waits_for_an_answer(as_owner, answer, names):
    add_member("林", None)
    fields = {"pasted": "名前,2025年\n林さん,12", "totals-spelling": "林さん"}
    saved(as_owner, PAST, fields | {"totals-same_as": answer})
    assert [each.member.name for each in PastTotal.objects.all()] == names


def test_the_command_asks_about_close_names_unless_they_share_a_period(bring):
    with pytest.raises(CommandError, match=r"other spellings: 林さん\. \(--same"):
        bring("名前,2024年,2025年\n林,5,\n林さん,,12")
    assert "Totals imported: 2." in bring("名前,2025年\n林,5\n林さん,12")


def test_two_close_names_make_one_question(as_owner):
    page = as_owner.post(PAST, {"pasted": "名前,2024年,2025年\n林,5,\n林さん,,12"})
    assert page.context["look_alikes"] == [("林さん", ["林"], "", True)]
