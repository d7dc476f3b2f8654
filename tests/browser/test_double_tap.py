"""A double tap sends a form once, and its second half presses nothing else."""

from playwright.sync_api import expect

from club.members.models import Member


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_the_second_tap_does_not_land_on_the_next_page(open_phone, owner):
    page = open_phone(owner)
    page.clock.set_fixed_time(1_800_000_000)  # However slow the machine, the taps are one gesture.
    page.goto("/settings/")
    sent = []
    page.on("request", lambda request: request.method == "POST" and sent.append(request.url))
    save = page.get_by_role("button", name="Save the changes")
    with page.expect_navigation():
        save.evaluate("button => button.scrollIntoView({block: 'center'})")
        first = centre(save)
        page.touchscreen.tap(*first)
    save.evaluate("button => button.scrollIntoView({block: 'center'})")
    assert abs(centre(save)[1] - first[1]) < 20
    page.touchscreen.tap(*first)
    page.wait_for_load_state()
    page.clock.set_fixed_time(1_800_000_001)
    with page.expect_navigation():
        page.touchscreen.tap(*first)
    assert len(sent) == 2


def test_going_back_and_saving_again_adds_nobody_and_shows_no_error(open_phone, staff):
    page = open_phone(staff)
    page.goto("/members/add/?name=Aoi")
    for _twice in range(2):
        with page.expect_navigation():
            page.get_by_label("Name", exact=True).press("Enter")
        expect(page.get_by_text("Aoi was added.")).to_be_visible()
        page.go_back()
    assert Member.objects.count() == 1
