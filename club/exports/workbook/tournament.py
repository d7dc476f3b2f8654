"""The sheets that only a tournament has: its penalties, its entrants and its settings."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from club.exports import styles
from club.exports.sheet import SheetContents, headings, without_empty
from club.exports.styles import SheetCell
from club.exports.workbook.record import SeasonDetails, WorkbookData
from club.exports.workbook.season import list_sheet, settings_sheet
from club.league.standings import BAND_TITLES
from club.seasons.models import RoundNames, round_names
from club.seasons.own_rounds import entrants_by_member


def tournament_sheets(record: WorkbookData) -> Iterator[SheetContents]:
    if not (record.season and record.is_tournament):
        return
    if "adjustments" in record.contents.sheets:
        yield from _penalties(record, round_names(record.season.named.season))
    if "season" in record.contents.sheets:
        yield from _entrants(record, record.season)
        yield from settings_sheet(record, record.season, _("Tournament settings"))


def _penalties(record: WorkbookData, names: RoundNames) -> Iterator[SheetContents]:
    rows = [
        [
            SheetCell(names.short(each.round or 1), styles.ORDINAL),
            styles.text(each.member.current.label),
            styles.pt(each.total),
            styles.marks(each.marks) if each.marks else styles.BLANK,
            styles.text(each.change.reason),
        ]
        for each in record.adjustments
    ]
    header = headings(_("Round"), _("Name"), _("Result"), _("Marks"), _("Reason"))
    return list_sheet(record, _("Penalties"), *without_empty(header, rows, 3))


def _entrants(record: WorkbookData, details: SeasonDetails) -> Iterator[SheetContents]:
    entrants = entrants_by_member(details.named.season)
    teams = {each.member.pk: team.name for team, own in details.rosters for each in own}
    lines = {line.member.pk: line for line in details.named.rows}
    rows = [
        [
            SheetCell(entrant.number, styles.ORDINAL),
            styles.text(entrant.member.label),
            styles.text(entrant.member.number or ""),
            styles.text(entrant.country),
            styles.text(teams.get(who, "")),
            styles.pt(entrant.handicap) if entrant.handicap else styles.BLANK,
            SheetCell(lines[who].rank if who in lines else None, styles.ORDINAL),
            styles.pt(lines[who].row.score.total) if who in lines else styles.BLANK,
            styles.text(str(BAND_TITLES["withdrawn"]) * entrant.is_withdrawn),
        ]
        for who, entrant in entrants.items()
    ]
    labels = (_("Member number"), _("Country or club"), _("Team"), _("Handicap"))
    header, rows = without_empty(
        headings(_("Entry no."), _("Name"), *labels, _("Rank"), _("Total"), _("Note")), rows, 2
    )
    return list_sheet(record, _("Entrants"), header, rows)
