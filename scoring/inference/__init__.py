"""Finding the rule behind a sheet's results. docs/finding-the-rule.md gives the method."""

from scoring.inference.eras import Era, Observed, infer
from scoring.inference.explaining import explains

__all__ = ["Era", "Observed", "explains", "infer"]
