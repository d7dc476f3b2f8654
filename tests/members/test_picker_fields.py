import pytest
from django.http import QueryDict

from club.base.edit_form import EditForm
from club.ledger.merging import merge
from club.members.forms.picker import MemberField, MembersField
from club.members.roster import add_member, withdraw


class Choosing(EditForm):
    one = MemberField(label="One", required=False)
    several = MembersField(label="Several", required=False)


def test_ids_become_members_as_they_are_now_each_once(players):
    first, second, third, _fourth = players
    merge(second, first, None)
    form = Choosing(
        QueryDict(f"one={second.pk}&several={third.pk}&several={second.pk}&several={first.pk}")
    )
    assert form.is_valid()
    assert form.cleaned_data == {"one": first, "several": [third, first]}


@pytest.mark.parametrize("name", ["one", "several"])
def test_nobody_unknown_withdrawn_or_excluded_is_taken(players, name):
    withdraw(gone := add_member("取消", None), None)
    for value in ("x", "-1", "9" * 30, "99999", gone.pk, players[0].pk):
        form = Choosing(QueryDict(f"{name}={value}"))
        form.fields[name].exclude = [players[0].pk]
        assert list(form.errors) == [name]
        assert "取消" not in str(form)


def test_the_chosen_are_shown_and_an_edit_by_someone_else_is_told_by_name(players):
    opened = Choosing(initial={"one": players[0], "several": [players[1].pk]})
    assert f'name="one" value="{players[0].pk}"' in str(opened)
    assert str(opened).count(" checked") == 1
    posted = QueryDict(mutable=True)
    posted.update({"one": players[0].pk, "seen_values": '{"one": "earlier", "several": []}'})
    form = Choosing(posted, initial={"one": players[2]})
    assert f"“One” is now: {players[2].label}." in form.non_field_errors()[0]
