"""The kinds of place that first run offers. A kind only chooses the first rule and switches."""

from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy as _


class KindOfPlace(NamedTuple):
    title: Any
    hint: Any
    preset: str
    switches: tuple[str, ...]  # fields of `Club`
    large_print: bool = False  # only suggested, since the page has a box for it


KINDS_OF_PLACE = {
    "circle": KindOfPlace(_("A circle"), _("Friends who meet regularly"), "club", ("has_seating",)),
    "class": KindOfPlace(
        _("A class"), _("Lessons, or mahjong for health"), "classroom", ("has_seating",), True
    ),
    "parlor": KindOfPlace(
        _("A parlor"), _("Customers come and go"), "parlor-4p", ("has_floor", "has_board")
    ),
    "league": KindOfPlace(
        _("A competition league"),
        _("Seasons, teams and ratings"),
        "competition",
        ("has_league", "has_seating", "has_board", "has_rating", "has_tournaments"),
    ),
}
