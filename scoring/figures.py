"""The one place where stored integers become pt and marks.

Results are kept in points (1 pt = 1,000) and marks in tenths of a mark.
"""

from decimal import Decimal
from fractions import Fraction

POINTS_PER_PT = 1000
STEP = 100  # 0.1 pt, the smallest amount that a result moves by
TENTHS_PER_MARK = 10
MINUS = "\N{MINUS SIGN}"


def rounded(value: Fraction | int, decimals: int, per: int = 1) -> Decimal:
    """`value / per`, with halves going away from zero as they do on paper.

    >>> rounded(Fraction(17, 8), 2), rounded(-21450, 1, per=1000)
    (Decimal('2.13'), Decimal('-21.5'))
    """
    divisor = value.denominator * per
    size = (2 * abs(value.numerator) * 10**decimals + divisor) // (2 * divisor)
    return Decimal(-size if value.numerator < 0 else size).scaleb(-decimals)


def as_pt(points: int) -> Decimal:
    return rounded(points, 1, per=POINTS_PER_PT)


def as_marks(tenths: int) -> Decimal:
    return Decimal(tenths) / TENTHS_PER_MARK


def plain_number(value: Decimal) -> int | float:
    """For JSON and TOML, which have no decimal type."""
    return float(value) if value % 1 else int(value)


def signed(value: Decimal | int) -> str:
    return f"{value:+,}".replace("-", MINUS) if value else f"{abs(value)}"


def show_pt(points: int) -> str:
    """
    >>> show_pt(62300), show_pt(-1021400), show_pt(0)
    ('+62.3', '−1,021.4', '0.0')
    """
    return signed(as_pt(points))


def show_marks(tenths: int) -> str:
    """
    >>> show_marks(30), show_marks(-15), show_marks(0)
    ('○3', '×1.5', '0')
    """
    sign = "○" if tenths > 0 else "×" if tenths < 0 else ""
    return f"{sign}{as_marks(abs(tenths))}"


def show_points(points: int) -> str:
    return f"{points:,}".replace("-", MINUS)
