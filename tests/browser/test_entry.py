import pytest
from playwright.sync_api import expect

from club.ledger.models import Revision
from tests.browser.checks import assert_sound
from tests.browser.slip import press, redrawn, type_points
from tests.cast import POINTS

DESKTOP = {"viewport": {"width": 1200, "height": 800}, "has_touch": False, "is_mobile": False}


@pytest.fixture
def seated(open_phone, staff, play):
    """Opens a page for a table that has played one game."""
    play(table=1)

    def seated(path="/enter/", **options):
        page = open_phone(staff, **options)
        page.goto(path)
        return page

    return seated


def new_games():
    return [game.played.points for game in Revision.objects.counted().order_by("pk")][1:]


@pytest.mark.parametrize(
    "keys",
    ["423281186110\n", "423\n281\n186\n110\n", "423281186\n\n", "42300\n28100\n18600\n11000\n"],
    ids=repr,
)
def test_every_habit_of_typing_gives_the_same_rows(seated, keys):
    page = seated("/day/2026-04-10/", **DESKTOP)
    type_points(page, keys * 3)
    expect(page.locator(".paper tbody tr")).to_have_count(5)
    assert new_games() == [POINTS] * 3


def test_tab_after_the_cursor_moved_on_skips_nobody_and_zero_can_be_typed(seated):
    page = seated(**DESKTOP)
    type_points(page, "600")
    for key in ["Tab", "0", "Tab", "4", "2", "1", "Tab", "-", "2", "1"]:
        page.keyboard.press(key)
    press(page, "#save")
    assert new_games() == [(60000, 0, 42100, -2100)]


def test_a_double_tap_records_one_game(seated):
    page = seated()
    type_points(page, "423281186")
    with redrawn(page):
        page.locator("#save").dblclick()
    expect(page.locator(".receipt")).to_be_visible()
    assert new_games() == [POINTS]


def test_a_reload_keeps_what_was_typed_and_saves_nothing(seated):
    page = seated()
    type_points(page, "423281")
    page.locator("#yakitori2").check()
    page.reload()
    expect(page.locator("#points1")).to_have_value("281")
    expect(page.locator("#yakitori2")).to_be_checked()
    assert new_games() == []


@pytest.mark.parametrize("reloaded", [False, True])
@pytest.mark.parametrize("arrived", [False, True], ids=["request lost", "answer lost"])
def test_a_game_sent_without_wifi_says_so_and_arrives_once(
    seated, console_errors, reloaded, arrived
):
    def lose(route):
        if route.request.method == "GET":
            return route.continue_()
        if arrived:
            route.fetch()
        return route.abort()

    page = seated()
    type_points(page, "423281186110")
    page.route("**/enter/", lose)
    page.locator("#save").tap()
    if reloaded:
        page.reload()
    expect(page.get_by_text("This game is not saved yet.")).to_be_visible()
    assert len(new_games()) == arrived
    page.unroute("**/enter/")
    expect(page.locator(".receipt")).to_contain_text("+62.3", timeout=10_000)
    page.reload()
    expect(page.locator("#points0")).to_have_value("")
    assert new_games() == [POINTS]
    forget_lost_requests(console_errors)


def forget_lost_requests(console_errors):
    lost = ("htmx:", "Failed to load")
    console_errors[:] = [line for line in console_errors if not line.startswith(lost)]


def test_other_pages_point_to_an_unsent_correction_until_it_arrives(seated, console_errors):
    page = seated(f"/games/{Revision.objects.get().game_id}/correct/")
    page.locator("#yakitori3").check()
    page.route("**/correct/", lambda route: route.abort())
    page.locator("#save").tap()
    expect(page.locator("#unsent")).to_be_visible()
    expect(page.locator("#trouble")).to_be_hidden()
    page.goto("/day/")
    page.unroute("**/correct/")
    page.get_by_text("A game on this device is not saved yet.").tap()
    expect(page.locator(".working tfoot")).to_contain_text("+72.3")
    expect(page.locator("#unsent-elsewhere")).to_be_hidden()
    forget_lost_requests(console_errors)


@pytest.mark.parametrize("path", ["/enter/", "/day/2026-04-10/"])
def test_large_print_fits_a_small_dark_phone(seated, path):
    page = seated(path, language="ja", viewport={"width": 320, "height": 568}, color_scheme="dark")
    page.get_by_role("button", name="大きな文字").tap()
    expect(page.locator("html.print-large")).to_be_attached()
    type_points(page, "400400150040")
    expect(page.locator("#accepted")).to_be_attached()
    assert_sound(page)


def test_a_slow_preview_does_not_wipe_an_answer_given_meanwhile(seated):
    page = seated()
    type_points(page, "400250250100")
    answer = page.locator("[name=tie0][value='2-1']")
    expect(page.locator("#outcome3")).to_contain_text("4th")
    page.evaluate(
        """() => document.addEventListener("htmx:beforeOnLoad", () => {
            document.querySelector("[name=tie0][value='2-1']").click();
        }, { once: true })"""
    )
    page.locator("#yakitori3").check()
    expect(page.locator("#outcome1")).to_contain_text("3rd")
    expect(answer).to_be_checked()
