"""What a tournament's rounds are called, on every page, print and sheet."""

from django.db.models import Count
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from club.seasons.models.competitions import Competition

_MOST_SEMI_FINAL_TABLES = 4


class RoundNames(dict[int, str]):
    """By number. It holds the finals and semi-finals, and answers "Round 3" for any other."""

    def __missing__(self, number: int) -> str:
        return _("Round %(number)s") % {"number": number}

    def short(self, number: int) -> int | str:
        """For a column that is headed "Round"."""
        return self.get(number, number)


def round_names(tournament: Competition) -> RoundNames:
    """One table after the last cut is the final, and the stage that leads to it is the semi-final.

    A round that the others play too keeps its number.
    """
    names, cuts = RoundNames(), list(tournament.cuts.all())
    if not cuts:
        return names
    tables = dict(tournament.own_rounds.values_list("number").annotate(Count("tables")))
    # Until the last cut is made, a plan with room for just one more round tells a semi-final.
    end, is_final_next = len(tables), len(tables) == cuts[-1].after + 1
    is_final_next &= tournament.planned_rounds == end + 1 and not tournament.is_finished
    for cut in reversed(cuts):
        stage, size = range(cut.after + 1, end + 1), tables.get(cut.after + 1, 0)
        is_alone = size > 0 and not cut.others_play_on
        is_final = cut is cuts[-1] and (size == 1 or _is_cut_to_one_table(tournament, len(cuts)))
        if is_alone and is_final:
            names |= _numbered(stage, pgettext("a round", "Final"))
        elif is_alone and size <= _MOST_SEMI_FINAL_TABLES and is_final_next:
            names |= _numbered(stage, _("Semi-final"))
        end, is_final_next = cut.after, is_final
    return names


def _is_cut_to_one_table(tournament: Competition, cuts: int) -> bool:
    """The round's tables don't tell where the others play on beside the finalists."""
    return 0 < tournament.entrants.filter(cuts_passed=cuts).count() <= tournament.players


def _numbered(stage: range, name: str) -> dict[int, str]:
    wording = _("%(stage)s, round %(number)s") if len(stage) > 1 else "%(stage)s"
    return {each: wording % {"stage": name, "number": at} for at, each in enumerate(stage, start=1)}
