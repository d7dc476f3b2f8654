"""Making, finding and revoking tokens."""

import hashlib
import secrets
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from club.api.models import MAX_TOKEN_NAME, Token
from club.base.text import check_name, match_key
from club.members.changes import log_change, write_transaction
from club.members.models import Account
from scoring import Refusal

MAX_TOKENS = 50
SHOWN_AGAIN_FOR = timedelta(minutes=5)


def make_token(name: str, access: str, by: Account, seed: str = "") -> tuple[Token, str]:
    """Creates a token, and returns it with its secret, which is stored nowhere.

    The secret is random, or cut from an unguessable `seed`. For a few minutes the same seed gives
    the same token, so that a form sent twice still shows it.
    """
    check_name(name, "name", MAX_TOKEN_NAME)
    secret = "jancho_" + (seed or secrets.token_hex(20))[:40]
    with write_transaction():
        if earlier := Token.objects.filter(digest=_digest(secret)).first():
            if earlier.revoked_at or timezone.now() - earlier.made_at > SHOWN_AGAIN_FOR:
                sentence = gettext_noop(
                    "This form has already made its token, which can't be shown again. "
                    "If it is lost, revoke it and make another."
                )
                raise Refusal("already_made", sentence)
            return earlier, secret
        _check_room_for(name)
        token = Token.objects.create(
            name=name,
            access=access,
            digest=_digest(secret),
            account=by,
            times_switched_off=by.times_switched_off,
        )
        log_change("token.made", by, token=token.pk)
    return token, secret


def find_token(secret: str) -> Token | None:
    return Token.objects.working().select_related("account").filter(digest=_digest(secret)).first()


def revoke(token: Token, by: Account | None) -> None:
    with write_transaction():
        if Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now()):
            log_change("token.revoked", by, token=token.pk)


def after_new_password(account: Account, by: Account | None, **_signal: object) -> str:
    """Revokes the account's tokens, which whoever knew the old password could have made."""
    held = list(Token.objects.still_held_by(account))
    for token in held:
        revoke(token, by)
    sentence = gettext("Its API tokens were revoked: %(names)s. Make new ones for your programs.")
    return sentence % {"names": " / ".join(map(str, held))} if held else ""


def _digest(secret: str) -> str:
    # 160 random bits can't be guessed, so the hash needs no salt and needn't be slow.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _check_room_for(name: str) -> None:
    taken = [match_key(each) for each in Token.objects.working().values_list("name", flat=True)]
    if not match_key(name):
        raise Refusal("bad_input", gettext_noop("A name can't be empty."), field="name")
    if match_key(name) in taken:
        sentence = gettext_noop(
            "There is already a token named “%(name)s”. If it is lost, revoke it first."
        )
        raise Refusal("name_taken", sentence, field="name", name=name)
    if len(taken) >= MAX_TOKENS:
        sentence = gettext_noop("At most %(limit)s tokens can be in use. Revoke one first.")
        raise Refusal("too_many", sentence, limit=MAX_TOKENS)
