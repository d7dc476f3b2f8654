"""The privacy hook that keeps a revoked token revoked after an older backup is restored."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext_lazy as _

from club.api.models import Token
from club.api.tokens import revoke
from club.members.decisions import Decision, Decisions, of_kind
from club.members.models import Change

CODES = ("token.revoked",)
KINDS = {"revoked": _("revoked API tokens")}


def read(_lines: Sequence[Change]) -> Decisions:
    digests = Token.objects.exclude(revoked_at=None).values_list("digest", flat=True)
    return {f"revoked:{digest}": Decision(value=True) for digest in digests}


def apply(decisions: Decisions) -> Iterator[str]:
    for token in Token.objects.filter(digest__in=of_kind("revoked", decisions)):
        revoke(token, None)
        yield f"revoked:{token.digest}"
