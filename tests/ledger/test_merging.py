from datetime import date

import pytest

from club.imports.people import Person, look_alikes
from club.ledger import services, verify
from club.ledger.adjustments import adjust
from club.ledger.merging import merge, unmerge
from club.ledger.models import Adjustment
from club.ledger.rule_sets import default_rule_set
from club.ledger.selectors import Scope, tallies_by_member
from club.members.models import Member
from club.members.roster import change_member, find_member, is_known_as, search_members
from scoring import Refusal
from tests.cast import NAMES
from tests.ledger.pages import SlipPage


@pytest.fixture
def twins(play):
    """Three spellings of one person, with one game each."""
    names = ("佐藤", "さとう", "サトー")
    for name in names:
        play(names=(name, *NAMES[1:]))
    return [find_member(name) for name in names]


def games(members):
    assert list(verify.faults()) == []
    tallies = tallies_by_member(Scope())
    return [tallies[member.pk].games if member.pk in tallies else 0 for member in members]


def test_a_merge_moves_games_and_adjustments_and_can_be_undone(twins):
    day = date(2026, 4, 10)
    adjust(
        Adjustment(member=twins[1], rule_set=default_rule_set(), day=day, total=500), None, "bonus"
    )
    before = tallies_by_member(Scope())
    merge(twins[1], twins[0], None)
    assert (games(twins), find_member("さとう")) == ([2, 0, 1], twins[0])
    assert tallies_by_member(Scope(first=day, last=day))[twins[0].pk].total == 125100
    unmerge(twins[1], None)
    assert tallies_by_member(Scope()) == before


def test_a_chain_of_merges_comes_apart_link_by_link(twins):
    merge(twins[2], twins[1], None)
    merge(twins[1], twins[0], None)
    assert games(twins) == [3, 0, 0]
    unmerge(twins[1], None)
    assert games(twins) == [1, 2, 0]
    unmerge(twins[2], None)
    assert games(twins) == [1, 1, 1]


def test_a_game_corrected_during_a_merge_still_goes_back(twins, as_staff):
    game = twins[1].results.get().game_id
    merge(twins[1], twins[0], None)
    SlipPage(as_staff, f"/games/{game}/correct/").save(yakitori1=True)
    unmerge(twins[1], None)
    assert games(twins) == [1, 1, 1]


@pytest.mark.parametrize("void", [False, True])
def test_two_who_sat_at_one_table_are_not_merged(play, players, void):
    game = services.set_void(play().game_id, void, 1, None)
    with pytest.raises(Refusal, match=f"one table in game {game.game_id}"):
        merge(players[0], players[1], None)


def test_nobody_is_merged_into_themselves_or_into_someone_merged(twins):
    merge(twins[1], twins[0], None)
    for member, into in ((0, 0), (0, 1), (2, 1), (1, 2)):
        with pytest.raises(Refusal, match="two different members"):
            merge(twins[member], twins[into], None)


UNSAID = {"reading": "", "nickname": "", "is_guest": True, "is_retired": True, "pays_no_fee": False}
SAID = {
    "reading": "よみ",
    "nickname": "シュガー",
    "is_guest": False,
    "is_retired": False,
    "pays_no_fee": True,
}


def details(member):
    return Member.objects.values(*SAID).get(pk=member.pk)


@pytest.mark.parametrize(("gone", "stays"), [(SAID, UNSAID), (UNSAID, SAID)])
def test_a_merge_keeps_what_either_knew_and_separating_gives_it_back(twins, gone, stays):
    change_member(twins[0], None, **stays)
    change_member(twins[1], None, **gone)
    merge(twins[1], twins[0], None)
    assert details(twins[0]) == SAID
    unmerge(twins[1], None)
    assert (details(twins[0]), details(twins[1])) == (stays, gone)


def test_a_detail_edited_since_the_merge_stays(twins):
    change_member(twins[1], None, nickname="シュガー", reading="よみ")
    merge(twins[1], twins[0], None)
    change_member(twins[0], None, nickname="さっちゃん")
    unmerge(twins[1], None)
    assert [details(twins[0])[key] for key in ("nickname", "reading")] == ["さっちゃん", ""]


@pytest.mark.parametrize("merges", [((2, 1), (1, 0)), ((2, 0), (1, 0)), ((1, 0), (2, 0))])
@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
@pytest.mark.parametrize("middle", [UNSAID, SAID | {"nickname": "別名"}])
def test_three_entries_get_their_own_details_back_in_any_order(twins, merges, order, middle):
    own = [UNSAID, middle, SAID]
    for member, values in zip(twins, own, strict=True):
        change_member(member, None, **values)
    for member, into in merges:
        merge(twins[member], twins[into], None)
    unmerge(twins[order[0]], None)
    still = [own[twins.index(each)]["nickname"] for each in twins[0].merged.all()]
    assert details(twins[0])["nickname"] == "".join(still)
    unmerge(twins[order[1]], None)
    assert list(map(details, twins)) == own


def test_the_old_spellings_find_the_member_who_remains(twins, as_staff):
    change_member(twins[0], None, nickname="さっちゃん")
    change_member(twins[1], None, name="左藤", nickname="シュガー")
    merge(twins[1], twins[0], None)
    for text in ("左", "さとう", "しゅがー"):
        assert list(search_members(text)) == [twins[0]]
    assert "佐藤" in as_staff.get("/members/search/", {"q": "左藤"}).text
    assert "佐藤" in as_staff.get("/members/", {"q": "左藤"}).text
    assert (find_member("左藤"), is_known_as(twins[0].pk, "左藤")) == (twins[0], True)
    assert look_alikes([Person("左藤さん", None)]) == {"左藤さん": ["佐藤"]}
    unmerge(twins[1], None)
    assert list(search_members("左")) == [twins[1]]
