"""What a hand is worth, and how players say it."""

from collections.abc import Callable
from typing import NamedTuple

from scoring.errors import translatable as _
from scoring.figures import show_points
from scoring.play import LIMIT_KEYS, Play
from scoring.rules import Rules

LIMITS = {"mangan": 2000, "haneman": 3000, "baiman": 4000, "sanbaiman": 6000, "yakuman": 8000}
LIMIT_LABELS = {
    "mangan": _("Mangan"),
    "haneman": _("Haneman"),
    "baiman": _("Baiman"),
    "sanbaiman": _("Sanbaiman"),
    "yakuman": _("Yakuman"),
}
MANGAN, YAKUMAN = LIMITS["mangan"], LIMITS["yakuman"]
_NEARLY_MANGAN = 1920  # 4 han 30 fu and 3 han 60 fu
_ONE_HAN_WITHOUT_FU = 250
_LIMIT_OF_BASE = {base: name for name, base in LIMITS.items()}


class Call(NamedTuple):
    """A win's payment as it is announced, which is before wareme and pao.

    `amounts` is what the discarder pays; or on a tsumo what each pays the dealer; or what a
    non-dealer and then the dealer pay.
    """

    base: int
    amounts: tuple[int, ...]
    tsumo: bool
    honba_each: int = 0

    @property
    def limit(self) -> str | None:
        return "yakuman" if self.base >= YAKUMAN else _LIMIT_OF_BASE.get(self.base)

    def with_honba(self) -> "Call":
        amounts = tuple(amount + self.honba_each for amount in self.amounts)
        return self._replace(amounts=amounts, honba_each=0)

    def worded(self, translate: Callable[[str], str] = _) -> str:
        """
        >>> Call(2000, (2000, 4000), True).worded(), Call(2000, (4000,), True).worded()
        ('2,000・4,000', '4,000 all')
        """
        figures = "・".join(map(show_points, self.amounts))
        if self.tsumo and len(self.amounts) == 1:
            return translate(_("%(points)s all")) % {"points": figures}
        return figures

    def limit_worded(self, translate: Callable[[str], str] = _) -> str:
        """The limit's name, such as "Mangan", or "" for a hand below the limits."""
        multiple = self.base // YAKUMAN
        if multiple == 2:
            return translate(_("Double yakuman"))
        if multiple > 2:
            return translate(_("%(multiple)s-fold yakuman")) % {"multiple": multiple}
        return translate(LIMIT_LABELS[self.limit]) if self.limit else ""


def limit_base(han: int, play: Play) -> int | None:
    """The base points of the limit that these han reach, or None below the limits."""
    reached = zip(LIMITS.values(), LIMIT_KEYS, strict=True)
    return max((base for base, key in reached if 0 < getattr(play, key) <= han), default=None)


def base_points(han: int, fu: int | None, play: Play) -> int:
    if limit := limit_base(han, play):
        return limit
    if play.fu == "none":
        return min(_ONE_HAN_WITHOUT_FU << (han - 1), MANGAN)
    base = (fu if fu and play.fu == "counted" else play.fixed_fu) << (han + 2)
    return MANGAN if base >= (_NEARLY_MANGAN if play.round_up_mangan else MANGAN) else base


def dice_han(dice: tuple[int, ...] | None, play: Play) -> int:
    if not (dice and play.dice):
        return 0
    return 2 if set(dice) <= {1, 6} else int(dice[0] == dice[1])


def call_of(base: int, rules: Rules, *, dealer: bool, tsumo: bool, honba: int = 0) -> Call:
    """The payments for a hand's base points. `honba` is how many this winner collects."""
    counted = honba * rules.play.honba
    if not tsumo:
        return Call(base, (_round_up(base * (6 if dealer else 4)),), False, counted)
    shares = (2 * base,) if dealer else (base, 2 * base)
    splits_north = rules.players == 3 and rules.play.north_share == "split"
    half_of_north = shares[0] // 2 if splits_north else 0
    amounts = tuple(_round_up(share + half_of_north) for share in shares)
    return Call(base, amounts, True, honba * _round_up(-(-rules.play.honba // (rules.players - 1))))


def _round_up(points: int) -> int:
    return points + -points % 100
