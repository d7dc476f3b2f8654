import pytest

from club.ledger.models import Revision
from club.members.roster import find_member
from tests.cast import NAMES

THEIRS = ("山田さん遅刻のため", "山田太郎商店の景品", "やまちゃん早退", "歯医者さんが優勝")
ELSEWHERE = ("山田さんの代打", "関係のないメモ")


class Page:
    """Sends the erase page as a browser would, with the ticks that it shows."""

    def __init__(self, client, member):
        self.client, self.path = client, f"/members/{member.pk}/erase/"
        self.answer = client.get(self.path)

    @property
    def ticks(self):
        return {row.line.before: row.is_ticked for row in self.answer.context["form"].rows}

    def send(self, toggle=(), **typed):
        form = self.answer.context["form"]
        rows = (row for row in form.rows if not row.is_fixed)
        lines = [row.key for row in rows if row.is_ticked != (row.line.before in toggle)]
        hidden = {"shown": form.shown, "previewed": form.previewed}
        self.answer = self.client.post(self.path, {"lines": lines, **hidden, **typed})
        return self.answer


def notes():
    return list(Revision.objects.order_by("pk").values_list("note", flat=True))


@pytest.fixture
def page(as_owner, play):
    for note in THEIRS:
        play(names=("山田太郎", *NAMES[1:]), note=note)
    for note in ELSEWHERE:
        play(note=note)
    return Page(as_owner, find_member("山田太郎"))


def test_their_own_text_and_every_match_are_shown_before_and_after(page):
    assert page.ticks == {
        "山田さん遅刻のため": True,
        "山田太郎商店の景品": True,
        "山田さんの代打": False,
        "やまちゃん早退": False,
        "歯医者さんが優勝": False,
    }
    assert "→ ■さん遅刻のため" in page.answer.text
    assert page.answer.context["form"].suggestions == ["山田"]


@pytest.mark.parametrize("typed", [{}, {"name": "山田"}, {"name": "山田太郎", "look": ""}])
def test_nothing_is_erased_until_the_name_is_typed_and_confirmed(page, as_owner, typed):
    assert page.send(**typed).status_code == 200
    assert notes() == [*THEIRS, *ELSEWHERE]
    page.send(name="山田　太郎")
    assert "山田" not in as_owner.get("/log/").text


def test_added_spellings_and_ticks_decide_and_outlast_looking_again(page):
    page.send(toggle=("山田太郎商店の景品", "歯医者さんが優勝"), added="やまちゃん、 ", look="")
    page.send(toggle=("山田さんの代打",), added="やまちゃん、 ", name="山田太郎")
    assert notes() == [
        *("■さん遅刻のため", "山田太郎商店の景品", "■早退", "■"),
        *("■さんの代打", "関係のないメモ"),
    ]


def test_a_line_that_the_owner_has_not_seen_is_shown_first(page, play):
    assert "have changed" in page.send(likely="山田", name="山田太郎").text
    play(note="山田太郎が来た")
    assert "have changed" in page.send(likely="山田", name="山田太郎").text
    page.send(likely="山田", name="山田太郎")
    assert notes()[4:] == ["■さんの代打", "関係のないメモ", "■が来た"]


def test_the_same_words_are_two_lines_on_their_game_and_on_anothers(page, play, as_owner):
    play(note="山田さん遅刻のため")
    Page(as_owner, find_member("山田太郎")).send(name="山田太郎")
    assert (notes()[0], notes()[-1]) == ("■さん遅刻のため", "山田さん遅刻のため")


def test_lines_past_the_limit_keep_their_defaults(page, as_owner, monkeypatch):
    monkeypatch.setattr("club.ledger.forms.erasing.MAX_TICKS", 1)
    Page(as_owner, find_member("山田太郎")).send(name="山田太郎")
    assert notes()[:3] == ["■さん遅刻のため", "■商店の景品", "やまちゃん早退"]


def test_a_missed_spelling_is_blotted_by_erasing_again(page, as_owner):
    member = find_member("山田太郎")
    page.send(name="山田太郎")
    member.refresh_from_db()
    again = Page(as_owner, member)
    again.send(added="やまちゃん", look="")
    again.send(added="やまちゃん", name=member.name)
    assert (notes()[2], find_member(member.name)) == ("■早退", member)
