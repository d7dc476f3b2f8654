"""Every form of the site is opened on its real page, then sent twice, and sent out of date."""

import re
from contextlib import contextmanager
from datetime import date

import pytest
from django.apps import apps
from django.contrib.messages import ERROR, get_messages
from django.db import connection, transaction
from django.http import HttpResponse
from django.urls import path
from django.utils.module_loading import import_string

from club.members.access import Role, allow
from tests.access.routes import routes
from tests.access.visitors import visitor
from tests.access.writes import BACKUPS, FETCHED, OWN_GUARDS, USES, rules, the_same_elsewhere
from tests.pages import OpenForm

urlpatterns = [path("forgotten/", allow(Role.OWNER)(lambda request: HttpResponse("written")))]
DERIVED = {"Result", "Total", "HandTotal", "Replay"}
NOT_THE_CLUBS = {"Session", "Receipt", "WrongPasswords"}


def rows_of(model, cursor):
    """In SQL, as the ORM would take a third of these tests' time."""
    cursor.execute(f'SELECT * FROM "{model._meta.db_table}"')
    return cursor.fetchall()


def stored():
    """Every row, as its model's name and its text."""
    models = (model for model in apps.get_models() if model.__name__ not in NOT_THE_CLUBS)
    with connection.cursor() as cursor:
        return {(model.__name__, str(row)) for model in models for row in rows_of(model, cursor)}


def told(response):
    return [(each.level, each.message) for each in get_messages(response.wsgi_request)]


@contextmanager
def opened(name, at):
    """A new browser with the form filled in. Afterwards the data is as it was."""
    use, route = USES[name], name.split()[0]
    with transaction.atomic():
        client = visitor("owner")
        if use.before:
            use.before()
        page = use.page or route
        form = OpenForm(page(client, at) if callable(page) else client.get(at[page]), use.button)
        form.values |= {key: each() if callable(each) else each for key, each in use.typed.items()}
        yield form
        transaction.set_rollback(True)


def names_with(guard):
    return {name for name, route in routes() if getattr(route.callback, "form_guard", "") == guard}


def test_every_route_that_takes_a_post_is_in_the_table():
    assert names_with("once") == {name.split()[0] for name in USES} | BACKUPS | FETCHED
    assert names_with("own") == set(" ".join(OWN_GUARDS.values()).split())


@pytest.mark.urls(__name__)
def test_a_route_with_no_guard_takes_no_post(as_owner):
    assert as_owner.post("/forgotten/").status_code == 405


@pytest.fixture
def at(furnish):
    # The first of a route's addresses, which names no version of a rule.
    return dict(reversed(furnish()))


def test_a_form_sent_twice_writes_once_and_answers_alike(at, play):
    for name, use in USES.items():
        with opened(name, at) as form:
            play(day=date(2026, 5, 1), rules=rules())  # An unrelated write makes no form stale.
            before, first = stored(), form.send()
            after, second = stored(), form.send()
            assert first.resolver_match.view_name == name.split()[0]
            assert (after != before, stored() == after) == (True, True), (name, told(first))
            assert second.status_code == first.status_code < 400, name
            assert second.get("Location") == first.get("Location"), name
            assert told(second) == told(first), name
            assert all(level < ERROR for level, _text in told(first)), name
            assert "errorlist" not in second.text, name
            assert 'notice error" role="alert">' not in second.text, name
            replaced = {model for model, _row in before - after} - DERIVED
            assert use.meanwhile or not replaced, f"{name} changes rows, so it can be stale"


def test_a_stale_form_undoes_nothing_and_says_so(at):
    for name in (name for name, use in USES.items() if use.meanwhile):
        with opened(name, at) as form:
            is_one_way = USES[name].meanwhile is the_same_elsewhere
            if is_one_way:
                form.send(csrfmiddlewaretoken="of another page")
            else:
                USES[name].meanwhile()
            before, page = stored(), form.send(follow=True)
            changed = {model for model, _row in before ^ stored()}
            assert changed <= ({"Change", *DERIVED} if name == "backups:check" else set()), name
            main = page.text.split("</main>")[0]
            assert is_one_way or re.search(r'class="notice error[^"]*" role="', main), name


@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("members:replace_link", "club.members.access.identify"),  # just after reading the settings
        ("ledger:merge", "club.ledger.views.people.render"),
    ],
)
def test_a_change_made_while_the_page_was_drawn_counts_as_unseen(at, monkeypatch, name, step):
    def after_a_change(*args, **kwargs):
        monkeypatch.undo()
        USES[name].meanwhile()
        return import_string(step)(*args, **kwargs)

    monkeypatch.setattr(step, after_a_change)
    with opened(name, at) as form:
        before = stored()
        assert "changed after you opened the page" in form.send(follow=True).text
        assert stored() == before
