"""What a season or a tournament ranks by, and its tie-breaks."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from club.base.edit_form import EditForm
from club.members.house_rules import ranking_labels

ORDER = ("rank_by", "then_by", "and_then_by", "lastly_by")


def _measure(label: Any, *, required: bool = False) -> forms.ChoiceField:
    def choices() -> list[tuple[str, Any]]:
        return [*([] if required else [("", _("The rank is shared"))]), *ranking_labels().items()]

    return forms.ChoiceField(label=label, choices=choices, required=required)


class RankingForm(EditForm):
    rank_by = _measure(_("Rank by"), required=True)
    then_by = _measure(_("If equal"))
    and_then_by = _measure(_("If still equal"))
    lastly_by = _measure(_("If equal even then"))


def order_fields(order: Sequence[str]) -> dict[str, str]:
    return dict(zip(ORDER, order, strict=False))


def pop_order(typed: dict[str, Any]) -> list[str]:
    """Takes the four fields out of cleaned data, and returns them as `Competition.order`."""
    return list(dict.fromkeys(filter(None, map(typed.pop, ORDER))))
