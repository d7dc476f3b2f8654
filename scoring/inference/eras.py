"""The preset that explains the most games."""

from collections.abc import Sequence

from scoring.inference.judge import explains
from scoring.inference.values import Era, Observed
from scoring.presets import PRESETS, preset


def infer(games: Sequence[Observed]) -> list[Era]:
    if not games:
        return []
    rules = max(map(preset, PRESETS), key=lambda r: sum(explains(r, g) for g, _ in games[:100]))
    hits = [explains(rules, game) for game, _ in games]
    days = [day for _, day in games if day]
    explained = tuple(i for i, hit in enumerate(hits) if hit)
    unexplained = tuple(i for i, hit in enumerate(hits) if not hit)
    first, last = min(days, default=None), max(days, default=None)
    return [Era(rules.changed(name="Inferred"), first, last, explained, unexplained, ())]
