"""Finding the rule behind a sheet's results. docs/finding-the-rule.md gives the method."""

from scoring.inference.eras import infer
from scoring.inference.judge import explains
from scoring.inference.values import Era, Observed

__all__ = ["Era", "Observed", "explains", "infer"]
