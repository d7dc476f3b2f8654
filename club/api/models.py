from typing import ClassVar, Self

from django.db import models
from django.db.models import F
from django.utils import timezone
from django.utils.translation import pgettext_lazy

from club.members.models import Account

MAX_TOKEN_NAME = 40


class TokenQuerySet(models.QuerySet["Token"]):
    def working(self) -> Self:
        """The tokens that are accepted. Switching an account off ends its tokens for good."""
        return self.filter(
            revoked_at=None,
            account__is_active=True,
            account__role=Account.Role.OWNER,
            account__times_switched_off=F("times_switched_off"),
        )

    def still_held_by(self, account: Account) -> Self:
        """The account's tokens that work, or would if it were an owner again."""
        return self.filter(
            account=account, revoked_at=None, times_switched_off=F("account__times_switched_off")
        ).order_by("pk")


class Token(models.Model):
    """A program's credential for the API. Never deleted, because the log points to it."""

    class Access(models.TextChoices):
        READ = "read", pgettext_lazy("token", "Read")
        WRITE = "write", pgettext_lazy("token", "Read and write")

    name = models.CharField(max_length=MAX_TOKEN_NAME)
    access = models.CharField(max_length=5, choices=Access.choices)
    digest = models.CharField(max_length=64, unique=True)  # of the secret, which is not kept
    account = models.ForeignKey(Account, models.PROTECT, related_name="+")  # the owner who made it
    times_switched_off = models.PositiveIntegerField()  # the account's count at that time
    made_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True)

    objects: ClassVar[TokenQuerySet] = TokenQuerySet.as_manager()  # type: ignore[assignment]
    free_text = ("name",)

    def __str__(self) -> str:
        return self.name
