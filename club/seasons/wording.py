"""A season's settings in words, for its page and its workbook."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from club.base.figures import show_pt
from club.league.columns import heading_of, ranking_notes
from club.league.periods import Period
from club.rulebook.terms import players_label
from club.seasons.models import Competition, Cut, round_names
from club.seasons.selectors import season_events
from club.seasons.tables import SeasonTable
from scoring.figures import show_marks
from scoring.standings.measures import MEASURES, own_measures


def days_of(season: Competition) -> str:
    if season.is_tournament and season.first == season.last:
        return Period.of_day(season.first).label
    return Period("range", season.first, season.last).label


def counting_of(season: Competition) -> str:
    if season.counting == Competition.Counting.ALL:
        return ""
    is_run = season.counting == Competition.Counting.RUN
    wording = _("Best %(count)s in a row") if is_run else _("Best %(count)s")
    return wording % {"count": season.best}


def notes_of(table: SeasonTable) -> list[str]:
    """What goes under the title of the season's page and picture."""
    season = table.season
    ranked_by, *minimum = ranking_notes(table.columns.ranking, season.min_games)
    notes = [*filter(None, (days_of(season), ranked_by, counting_of(season), *minimum))]
    if not season.is_tournament:
        return notes
    if table.after is None:
        return [*notes, *map(cut_of, season.cuts.all())]
    if table.after:
        notes.append(_("After %(round)s") % {"round": round_names(season)[table.after]})
    return [*notes, *map(cut_of, season.cuts.filter(after__lt=table.after))]


def cut_of(cut: Cut) -> str:
    wording = {
        "all": _("Cut after %(round)s, with all carried"),
        "half": _("Cut after %(round)s, with half carried"),
        "none": _("Cut after %(round)s, with nothing carried"),
    }
    return wording[cut.carry] % {"round": round_names(cut.tournament)[cut.after]}


def describe(season: Competition, apart: bool) -> Iterator[tuple[str, str]]:
    """Yields (label, value) for each of the season's settings that is in use."""
    measures = MEASURES | own_measures(season_events(season))
    first, *ties = (heading_of(measures[key], apart) for key in season.order)
    if season.is_tournament:
        return _of_tournament(season, first, ties)
    rules = season.counted_rule_sets() if season.rule_sets else ()
    facts = [
        (_("Period"), days_of(season)),
        (_("Kind of game"), players_label(season.players)),
        (_("Rules"), " / ".join(each.name for each in rules) or _("All rules")),
        (
            _("Entrants"),
            _("Only those listed") if season.is_closed else _("Everyone but guests and staff"),
        ),
        (_("Which games count"), season.whole_tables and _("Only tables of entrants")),
        (_("Match days"), season.get_columns_display()),
        (_("Rank by"), first),
        (_("If equal"), " → ".join(ties) or _("The rank is shared")),
        (_("Games needed for a rank"), season.min_games),
        (_("Results that go into the total"), counting_of(season)),
        (_("Carried over from the stage before"), season.follows and _carry(season)),
        (_("How many are promoted"), season.promoted),
        (_("The last rank that goes through"), season.cut),
        (_("How many are relegated"), season.relegated),
        (_("A substitute’s seat"), substitute_rule(season)),
    ]
    return ((label, str(value)) for label, value in facts if value)


def _of_tournament(
    tournament: Competition, first: str, ties: list[str]
) -> Iterator[tuple[str, str]]:
    yield _("Date"), days_of(tournament)
    yield _("Rule"), tournament.rule_set.name
    yield _("Rank by"), first
    yield _("If equal"), " → ".join(ties) or _("The rank is shared")
    if cuts := list(tournament.cuts.all()):
        above = _("Finalists stay above the rest. If level, they go by their totals at the cut.")
        yield _("Finalists"), " / ".join([*map(cut_of, cuts), above])
    counts = _("They count there too") if tournament.counts_in_club else _("They don’t count there")
    yield _("Its games in the club’s standings"), counts


def substitute_rule(season: Competition) -> str:
    rule = season.get_substitutes_display()
    if season.substitutes != Competition.Substitutes.FIXED:
        return rule
    marks = f" {show_marks(season.fixed_marks)}" if season.fixed_marks else ""
    return f"{rule} ({show_pt(season.fixed_total)}{marks})"


def _carry(season: Competition) -> str:
    return f"{season.get_carry_display()} ({season.follows})"
