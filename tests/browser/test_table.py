from playwright.sync_api import expect

from club.ledger import submissions
from club.ledger.models import EntryLink, Revision
from club.members.journal import change_settings
from tests.browser.checks import assert_sound


def test_two_phones_keep_one_game_and_a_win_takes_five_taps(
    open_phone, staff, players, console_errors
):
    change_settings(None, keeps_hands=True)
    submissions.set_entry_link(True, None)
    phone, other = open_phone(staff), open_phone(language="ja")
    phone.goto("/table/new/")
    phone.tap("#who0")
    for member in players:
        phone.tap(f"#picker button:has-text('{member.name}')")
        expect(phone.locator(".chair", has_text=member.name)).to_be_visible()
    phone.get_by_role("button", name="Start the game").tap()
    phone.tap("#riichiS")
    expect(phone.locator("#winS")).to_contain_text("24,000")
    assert_sound(phone)

    other.goto(f"/submit/{EntryLink.objects.get().token}/table/")
    other.get_by_text("東1局").tap()
    for target in ("#winS", "#from-tsumo"):
        other.tap(target)
    expect(other.locator("#payment")).to_contain_text("翻数を選んで")
    assert console_errors == []
    other.context.set_offline(True)
    with other.expect_event("requestfailed"):
        other.tap("#han-4")
    other.context.set_offline(False)
    sent = []
    other.on("request", lambda request: request.method == "POST" and sent.append(request))
    other.tap("#fu-40")
    expect(other.locator("#payment")).to_contain_text("2,000・4,000")
    assert_sound(other)
    assert len(sent) <= 2  # The lost preview may be asked for again, but only once.
    console_errors.clear()
    other.tap("#confirm")
    expect(phone.locator("#winS")).to_contain_text("33,000")

    phone.on("dialog", lambda dialog: dialog.accept())
    phone.tap("#more summary")
    phone.get_by_role("button", name="End the game now").tap()
    phone.get_by_role("button", name="Record this game").tap()
    expect(other.get_by_text("この対局は登録済みです。")).to_be_visible()
    assert Revision.objects.get().played.points == (21000, 33000, 23000, 23000)
