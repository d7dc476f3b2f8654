import pytest

from club.ledger.merging import merge
from club.members.models import Change
from club.members.roster import add_member
from tests.table.phone import NOTEN, house, limit, ron, words


def opened(phone, order=(0, 1, 2, 3), **changes):
    """The seats form as it is sent, with the players in another order."""
    card, people = phone.card, [*phone.players, *changes.pop("joining", ())]
    form = {"table": card.table, "rules": card.rule_version.rule_set_id, "do": "save"}
    form |= {"player": [people[at].pk for at in order], "seen": phone.seats_seen()}
    return form | changes


def agreed_to(phone, form):
    return form | {"agreed": phone.effect_of(form)}


def held(phone):
    return dict(zip(phone.card.players, phone.points, strict=True))


@pytest.mark.parametrize("order", [(1, 2, 3, 0), (1, 0, 2, 3)])
def test_the_hands_stay_with_the_players_when_another_deals_first(counter, order):
    a, b, c, d = (member.pk for member in counter.players)
    counter.start(hands=[limit("S", "W")])
    counter.press("riichi:N")
    form = agreed_to(counter, opened(counter, order))
    for _tap in range(2):
        assert "another phone" not in words(counter.send_seats(form))
        assert held(counter) == {a: 25000, b: 37000, c: 13000, d: 25000}
    assert counter.card.so_far == {"riichi": ["ESWN"[order.index(3)]]}
    assert Change.objects.filter(code="hands.reseated").count() == 1


def test_every_seat_that_a_hand_names_moves_with_its_player(counter):
    def hands(a, b, c, d):
        pao = {"wins": [{"winner": a, "from": b, "yakuman": 1, "liable": c}], "wareme": d}
        draw = NOTEN | {"tenpai": [a], "riichi": [a], "nagashi": [d]}
        return [{"fined": [b]}, {"chombo": c}, draw, pao]

    counter.start(house("club", bust="never"), hands(*"ESWN"))
    counter.send_seats(agreed_to(counter, opened(counter, (3, 0, 1, 2))))
    assert counter.card.hands == hands(*"SWNE")


def test_someone_new_takes_over_the_seats_hands_and_a_merged_player_keeps_theirs(counter):
    counter.start(hands=[limit("S", "W")])
    new, same = add_member("伊藤", None), add_member("たかはし", None)
    counter.send_seats(opened(counter, (0, 4, 2, 3), joining=[new]))
    assert held(counter)[new.pk] == 33000
    merge(counter.players[2], same, None)
    counter.send_seats(agreed_to(counter, opened(counter, (0, 4, 3, 5), joining=[new, same])))
    assert held(counter)[same.pk] == 17000


def test_another_rule_rescores_the_hands_only_after_a_preview(counter):
    counter.start(hands=[ron("S", "E", han=4)])
    form = opened(counter, rules=house("club", play={"round_up_mangan": True}).pk, table=3)
    assert "鈴木 32,700 33,000" in words(counter.send_seats(form))
    assert (counter.card.table, counter.points[1]) == (1, 32700)
    earlier = agreed_to(counter, form)
    counter.enter(ron("W", "N"))
    assert "Check them, and save again." in words(counter.send_seats(earlier))
    counter.send_seats(agreed_to(counter, form))
    assert (counter.card.table, counter.points[1], len(counter.card.hands)) == (3, 33000, 2)


def test_a_hand_that_would_become_impossible_is_named_before_it_is_dropped(counter):
    counter.start(hands=[NOTEN, {"draw": "abortive"}, NOTEN])
    form = opened(counter, rules=house("classroom").pk)
    preview = words(counter.send_seats(form))
    assert "Hand 2 (East 2 · 1 honba) would become impossible. This rule has no abortive" in preview
    assert ("Save, and drop the last 2 hands" in preview, len(counter.card.hands)) == (True, 3)
    counter.send_seats(agreed_to(counter, form))
    assert counter.card.hands == [NOTEN]
    assert len(Change.objects.latest("pk").data["was"]) == 3


def test_a_seats_form_that_was_opened_earlier_overwrites_nothing(counter):
    counter.start()
    earlier = opened(counter, table=2)
    counter.send_seats(later := opened(counter, (1, 2, 3, 0)))
    assert "another phone" in words(counter.send_seats(agreed_to(counter, earlier)))
    assert (counter.card.table, counter.card.players) == (1, later["player"])
