from django.utils.translation import gettext_noop

from club.api.models import Token

SENTENCES = {
    "token.made": gettext_noop("Made the token “%(token)s”."),
    "token.revoked": gettext_noop("Revoked the token “%(token)s”."),
    "token.recorded": gettext_noop("A program entered game %(game)s, with the token “%(token)s”."),
    "token.revised": gettext_noop("A program changed game %(game)s, with the token “%(token)s”."),
}
NAMED = {"token": Token}
