from django.utils.translation import gettext_noop

from club.api.models import Token

SENTENCES = {
    "token.made": gettext_noop("Made the token “%(token)s”."),
    "token.revoked": gettext_noop("Revoked the token “%(token)s”."),
    "token.used": gettext_noop(
        "The token “%(token)s” wrote revision %(revision)s of game %(game)s."
    ),
}
NAMED = {"token": Token}
