import io

import pytest
from django.core.management import call_command

from club.api import tokens
from club.api.models import Token
from club.ledger.erasing import erase
from club.members.accounts import add_account, change_access
from club.members.models import Change
from tests.api.programs import GAME, Program, refusal
from tests.cast import PASSWORD


def test_a_token_is_shown_once_kept_hashed_and_revoked(as_owner):
    assert "/tokens/" in as_owner.get("/menu/").text
    made = as_owner.post("/tokens/", {"name": "Chat bot", "access": "read"})
    secret = made.context["secret"]
    assert (secret in made.text, "no-store" in made["Cache-Control"]) == (True, True)
    assert Program(secret).get("club")["access"] == "read"
    reloaded = as_owner.post("/tokens/", {"name": "Chat bot", "access": "read"})
    assert "There is already a token named" in reloaded.text
    stored = [*Token.objects.values(), *Change.objects.values(), dict(as_owner.session)]
    assert secret.removeprefix("jancho_") not in f"{stored}{reloaded.text}"

    for _tapped_twice in range(2):
        page = as_owner.post(f"/tokens/{Token.objects.get().pk}/revoke/", follow=True)
    assert "Revoked on" in page.text
    assert refusal(Program(secret).ask("club")) == (401, "unauthorized")
    assert as_owner.get("/log/").text.count("Revoked the token “Chat bot”.") == 1


def test_the_page_says_what_is_wrong_with_a_new_token(as_owner, owner, reader):
    for name in ("", "\u200b", "a\nb", "x" * 41):
        form = as_owner.post("/tokens/", {"name": name, "access": "read"}).context["form"]
        assert list(form.errors) == ["name"], name
    for number in range(49):
        tokens.make_token(f"Program {number}", "read", owner)
    assert "At most 50 tokens" in as_owner.post("/tokens/", {"name": "x", "access": "read"}).text
    assert Token.objects.count() == 50


def test_the_page_says_why_a_token_stopped(as_owner, owner):
    other = add_account("other", PASSWORD, "owner", owner)
    tokens.make_token("Old site", "read", other)
    change_access(other, owner, role="owner", is_active=False)
    page = as_owner.get("/tokens/").text
    assert "No token is in use" in page
    assert "That account was switched off" in page


def test_the_log_and_the_games_page_name_the_token(as_staff, writer, play):
    game = play().game_id
    writer.put(f"games/{game}", GAME | {"revision": 1})
    other = writer.send("games", GAME).json()["game"]
    log, page = as_staff.get("/log/").text, as_staff.get(f"/games/{game}/").text
    assert f"A program changed game {game}, with the token “Chat bot”." in log
    assert f"A program entered game {other}, with the token “Chat bot”." in log
    assert "Changed by a program, with the token “Chat bot”." in page
    assert "Entered by a program" not in page
    assert "Entered by a program" in as_staff.get(f"/games/{other}/").text


def test_erasing_a_person_blots_their_name_in_a_tokens(owner, players):
    token, secret = tokens.make_token("佐藤のボット", "read", owner)
    erase(players[0], owner)
    assert (tokens.find_token(secret), tokens.find_token(secret).name) == (token, "■のボット")


@pytest.mark.parametrize("keep", [{}, {"keep_tokens": "on"}], ids=["default", "kept"])
def test_a_new_password_revokes_that_accounts_tokens_unless_they_are_kept(as_owner, owner, keep):
    assert "keep_tokens" not in as_owner.get("/password/").text
    other = add_account("other", PASSWORD, "owner", owner)
    own = tokens.make_token("Chat bot", "read", owner)[1]
    others = tokens.make_token("Old site", "read", other)[1]
    assert "Chat bot" in as_owner.get("/password/").text
    form = {"password": "nine gates open", **keep}

    page = as_owner.post("/password/", form | {"current": PASSWORD}, follow=True)
    assert ("tokens were revoked: Chat bot." in page.text) == (not keep)
    assert (bool(tokens.find_token(own)), bool(tokens.find_token(others))) == (bool(keep), True)

    change_access(other, owner, role="staff", is_active=True)
    assert "Old site" in as_owner.get(f"/accounts/{other.pk}/").text
    as_owner.post(f"/accounts/{other.pk}/", form)
    change_access(other, owner, role="owner", is_active=True)
    assert bool(tokens.find_token(others)) == bool(keep)


def test_so_does_the_command_for_a_lost_password(owner):
    secret, said = tokens.make_token("Chat bot", "read", owner)[1], io.StringIO()
    call_command("reset_password", stdout=io.StringIO(), stderr=said)
    assert (tokens.find_token(secret), "revoked: Chat bot." in said.getvalue()) == (None, True)
