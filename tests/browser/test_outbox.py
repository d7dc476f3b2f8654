"""A device keeps a game, with its key and its day, until the server has answered."""

from datetime import date, timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from club.ledger import submissions
from club.ledger.models import EntryLink, Revision, RuleSet, Submission
from club.members.models import Club
from club.members.viewers import change_viewing
from tests.browser.checks import assert_sound
from tests.browser.slip import all_answered, boxes, cards, save, set_network, type_points
from tests.cast import POINTS

SECOND = (31000, 35200, 20400, 13400)


def hold(page, keys):
    type_points(page, keys)
    page.locator("#save").tap()
    expect(cards(page).first).to_contain_text("Not sent yet")


def todays_sheet():
    return f"/day/{Club.load().today()}/"


def players_link():
    submissions.set_entry_link(True, None)
    return f"/submit/{EntryLink.objects.get().token}/"


@pytest.fixture
def pass_time(monkeypatch):
    """Moves the server's clock on, and a page's with it."""
    real_now = timezone.now

    def pass_time(page=None, **later):
        if page:  # Or an answer between the two steps would tell the page that its clock is wrong.
            network = page.evaluate("JSON.parse(localStorage.getItem('test:network'))") or {}
            set_network(page, **network, hold=True)
        monkeypatch.setattr("django.utils.timezone.now", lambda: real_now() + timedelta(**later))
        if page:
            page.clock.set_system_time(timezone.now())
            set_network(page, **network)

    return pass_time


@pytest.mark.parametrize("loss", ["loseRequests", "loseAnswers"])
def test_held_games_show_on_every_page_and_arrive_once(seated, new_games, loss):
    page = seated()
    set_network(page, **{loss: 1})
    hold(page, "423281186110")
    type_points(page, "310352204")
    page.locator("#save").tap()
    second_tab = page.context.new_page()
    second_tab.goto("/enter/")
    type_points(second_tab, "111")
    second_tab.close()
    page.goto("/standings/")
    expect(cards(page, "unsent")).to_have_count(2)
    assert_sound(page)
    set_network(page)
    expect(cards(page, "saved")).to_have_count(2)
    page.go_back()
    expect(cards(page, "saved")).to_have_count(2)
    expect(cards(page, "draft")).to_contain_text("111")
    assert (boxes(page), new_games()) == ([""] * 4, [POINTS, SECOND])


def test_a_held_game_outlasts_a_restore_and_being_signed_out(seated, new_games, console_errors):
    page = seated()
    set_network(page, loseRequests=1)
    hold(page, "423281186")
    Club.objects.update(epoch="0" * 32)
    cookies = page.context.cookies()
    page.context.clear_cookies(name="jancho_session")
    set_network(page)
    expect(cards(page)).to_contain_text("You are signed out")
    page.goto("/sign-in/")
    expect(cards(page)).not_to_contain_text("佐藤")
    page.context.add_cookies(cookies)
    page.goto("/enter/")
    expect(cards(page)).to_contain_text("+62.3")
    assert new_games() == [POINTS]
    console_errors[:] = [line for line in console_errors if "401" not in line]


def test_a_players_game_outlasts_its_link_and_keeps_its_day(seated, pass_time, console_errors):
    page = seated(players_link(), account=None)
    played_on = Club.load().today()
    set_network(page, loseRequests=1)
    hold(page, "423281186")
    new_link = players_link()
    pass_time(page, days=7)
    set_network(page)
    page.reload()
    expect(cards(page)).to_contain_text("Scan the current code")
    page.goto(new_link)
    expect(cards(page)).to_contain_text("It counts once the staff approve it")
    assert Submission.objects.get().day == played_on

    submissions.decide(Submission.objects.get().pk, False, None)
    page.reload()
    expect(cards(page)).to_contain_text("declined")
    page.get_by_role("button", name="Open").tap()
    assert boxes(page) == ["423", "281", "186", ""]
    console_errors[:] = [line for line in console_errors if "404" not in line]


@pytest.mark.parametrize("loss", ["loseRequests", "loseAnswers"])
def test_editing_a_held_game_queues_one(seated, loss):
    page = seated(players_link(), account=None)
    set_network(page, **{loss: 1})
    hold(page, "423281186")
    page.get_by_role("button", name="Undo").tap()
    page.locator("#points0").fill("413")
    page.locator("#save").tap()
    set_network(page)
    all_answered(page)
    expect(cards(page)).to_have_count(1)
    assert [sent.entered["points"][0] for sent in submissions.waiting()] == [41300]


def test_a_phone_forgets_real_names_once_they_are_hidden(seated):
    page = seated(players_link(), account=None)
    type_points(page, "423281186")
    save(page)
    type_points(page, "310")
    change_viewing(None, viewing="link", nicknames_only=True)
    page.reload()
    expect(cards(page)).to_contain_text("+62.3")
    expect(page.locator("#who0")).to_contain_text("会員")
    assert "佐藤" not in page.content() + page.evaluate("JSON.stringify(localStorage)")
    assert boxes(page)[0] == "310"


def test_undo_hands_the_figures_back_unless_the_next_game_is_begun(seated, new_games):
    page = seated()
    type_points(page, "423281186")
    page.locator("#yakitori3").tap()
    save(page)
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator("#yakitori3")).to_be_checked()
    all_answered(page)
    assert (boxes(page), new_games()) == (["423", "281", "186", ""], [])
    save(page)
    assert Revision.objects.counted().latest("pk").played.yakitori == ("N",)
    type_points(page, "310")
    page.get_by_role("button", name="Undo").tap()
    expect(cards(page, "undone")).to_be_visible()
    assert (boxes(page)[0], new_games()) == ("310", [])


def test_an_answer_from_before_the_undo_does_not_call_the_game_a_second_entry(seated, new_games):
    page, undos = seated(), []
    type_points(page, "423281186")
    save(page)

    def with_the_preview_last(route):
        if "do=undo" in route.request.post_data:
            undos.append(route)
        elif undos:
            outdated = route.fetch()
            undos.pop().continue_()
            all_answered(page)
            route.fulfill(response=outdated)
        else:
            route.continue_()

    page.route("**/enter/", with_the_preview_last)
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator("#verdict")).not_to_be_empty()
    save(page)
    assert len(new_games()) == 1


@pytest.mark.parametrize("clocks", ["both", "the server's"])
def test_a_form_left_open_overnight_saves_under_the_new_day(seated, pass_time, clocks):
    page = seated()
    expect(page.locator("#verdict")).to_contain_text("Type the points")
    pass_time(page if clocks == "both" else None, days=1)
    type_points(page, "423281186")
    expect(page.locator("#outcome0")).to_contain_text("+62.3")
    save(page)
    assert Revision.objects.latest("pk").day == Club.load().today()


@pytest.mark.parametrize("left", ["undone", "half typed", "today's sheet"])
@pytest.mark.parametrize("answer", ["that day", "today"])
def test_figures_left_overnight_are_asked_about(seated, pass_time, left, answer):
    page = seated(todays_sheet() if left == "today's sheet" else "/enter/")
    that_day = Club.load().today()
    type_points(page, "423281186")
    if left == "undone":
        save(page)
        page.get_by_role("button", name="Undo").tap()
        all_answered(page)
    pass_time(page, days=1)
    page.locator("#points3").tap()
    page.keyboard.type("110")
    page.locator("[data-dated]").nth(["that day", "today"].index(answer)).tap()
    save(page)
    day = Revision.objects.counted().latest("pk").day
    assert day == (Club.load().today() if answer == "today" else that_day)


def test_a_chosen_day_stays_between_games_but_not_into_the_next_evening(seated, pass_time):
    page = seated()
    page.locator("#more summary").tap()
    page.locator("#day").fill("2026-04-10")
    type_points(page, "423281186")
    save(page)
    page.reload()
    expect(page.locator("#save")).to_have_text("Save for Fri, Apr 10")
    assert Revision.objects.latest("pk").day == date(2026, 4, 10)
    pass_time(page, days=1)
    type_points(page, "310352204")
    save(page)
    assert Revision.objects.latest("pk").day == Club.load().today()


def test_other_pages_show_an_unsent_correction_until_it_arrives(seated):
    page = seated(f"/games/{Revision.objects.get().game_id}/correct/")
    page.locator("#yakitori3").check()
    set_network(page, loseAnswers=1)
    page.locator("#save").tap()
    expect(cards(page)).to_contain_text("Not sent yet")
    page.goto("/day/")
    set_network(page)
    page.get_by_text("The game was corrected.").tap()
    expect(page.locator(".working tfoot")).to_contain_text("+56.0")
    assert Revision.objects.count() == 2


def test_figures_from_a_tab_that_was_closed_yesterday_are_asked_about(seated, pass_time):
    closed = seated()
    that_day = Club.load().today()
    type_points(closed, "423281186")
    page = closed.context.new_page()
    closed.close()
    page.goto("/enter/")
    pass_time(page, days=1)
    page.get_by_role("button", name="Open").tap()
    page.locator("[data-dated]").first.tap()
    save(page)
    assert Revision.objects.latest("pk").day == that_day


def test_yesterdays_sheet_asks_about_the_day_after_a_reload_too_and_only_once(seated, pass_time):
    page = seated(todays_sheet())
    that_day = Club.load().today()
    pass_time(page, days=1)
    page.reload()
    type_points(page, "423281186")
    page.locator("[data-dated]").first.tap()
    save(page)
    page.reload()
    type_points(page, "310352204")
    save(page)
    assert [game.day for game in Revision.objects.order_by("pk")][1:] == [that_day] * 2


def test_a_double_tap_on_undo_leaves_the_game_before_alone(seated):
    page = seated(players_link(), account=None)
    for keys in ("423281186", "310352204"):
        type_points(page, keys)
        save(page)
    page.get_by_role("button", name="Undo").first.click()
    expect(cards(page)).to_have_count(1)
    page.get_by_role("button", name="Undo").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    all_answered(page)
    assert [tuple(sent.entered["points"]) for sent in submissions.waiting()] == [POINTS]


def test_a_held_game_whose_rule_was_lost_can_be_given_the_only_one(seated, new_games):
    page = seated()
    expect(page.locator("#rules")).to_be_hidden()
    set_network(page, loseRequests=1)
    hold(page, "423281186")
    Club.objects.update(epoch="0" * 32)
    RuleSet.objects.update(name="As in the backup")
    page.reload()
    set_network(page)
    page.get_by_role("button", name="Open").tap()
    expect(page.locator("#verdict")).to_contain_text("is no longer there")
    expect(page.locator("#rules :checked")).not_to_have_text("As in the backup")
    page.locator("#rules").select_option(label="As in the backup")
    save(page)
    assert new_games() == [POINTS]


def test_a_question_names_nobody_once_staff_have_signed_out(seated):
    page = seated(todays_sheet())
    type_points(page, "523381186\n\n")
    expect(cards(page, "refused")).to_contain_text("leaves 田中")
    page.goto("/standings/")
    page.context.clear_cookies(name="jancho_session")
    page.goto("/sign-in/")
    expect(cards(page, "refused")).to_contain_text("needs a look from the staff")
    expect(cards(page)).not_to_contain_text("田中")


def test_back_after_a_correction_does_not_bring_up_the_old_figures(seated):
    page = seated("/enter/")
    page.goto(f"/games/{Revision.objects.get().game_id}/correct/")
    page.locator("#yakitori3").check()
    page.locator("#save").tap()
    expect(page.locator(".working tfoot")).to_contain_text("+56.0")
    page.go_back()
    assert page.url.endswith("/enter/")
