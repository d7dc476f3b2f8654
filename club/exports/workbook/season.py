"""The sheets that only a season has: its balance, rosters, substitutes and settings."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from club.exports import styles
from club.exports.sheet import Row, SheetContents, headings
from club.exports.styles import SheetCell
from club.exports.workbook.games import result_heading
from club.exports.workbook.record import SeasonDetails, WorkbookData
from club.members.roster import members_by_id
from club.seasons import wording
from scoring.standings import TotalAndMarks
from scoring.standings.balance import CAUSES, causes, sum_of, unexplained


def season_sheets(record: WorkbookData) -> Iterator[SheetContents]:
    if record.is_tournament or not (details := record.season):
        return
    if record.handout.rankings:
        yield _balance(record, details)
    yield from _rosters(record, details)
    yield from _substitutes(record, details)
    yield from settings_sheet(record, details, _("Season settings"))


def settings_sheet(
    record: WorkbookData, details: SeasonDetails, name: str
) -> Iterator[SheetContents]:
    facts = wording.describe(details.named.season, details.named.columns.marks_apart)
    rows = [list(map(styles.text, fact)) for fact in facts]
    return list_sheet(record, name, headings(_("Item"), _("Setting")), rows)


def _rosters(record: WorkbookData, details: SeasonDetails) -> Iterator[SheetContents]:
    rows = [
        [
            styles.text(team.name),
            styles.text(membership.member.label),
            SheetCell(membership.first or record.period.first, styles.DATE),
            SheetCell(membership.last or record.period.last, styles.DATE),
        ]
        for team, memberships in details.rosters
        for membership in memberships
    ]
    header = headings(_("Team"), _("Name"), _("First day"), _("Last day"))
    return list_sheet(record, _("Rosters"), header, rows)


def _substitutes(record: WorkbookData, details: SeasonDetails) -> Iterator[SheetContents]:
    seats = [(seat, seat.stands_in_for) for seat in details.now.data.played if seat.stands_in_for]
    members = members_by_id(who for seat, absent in seats for who in (seat.player, absent))
    rows = [
        [
            SheetCell(seat.game, styles.ORDINAL),
            SheetCell(seat.day, styles.DATE),
            styles.text(members[seat.player].label),
            styles.text(members[absent].label),
            styles.pt(seat.tally.total),
        ]
        for seat, absent in seats
    ]
    header = headings(_("Game no."), _("Date"), _("Who sat in"), _("For whom"), _("Result"))
    remark = wording.substitute_rule(details.named.season)
    return list_sheet(record, _("Substitutes"), header, rows, [remark])


def list_sheet(
    record: WorkbookData, name: str, header: Row, rows: list[Row], remarks: Sequence[str] = ()
) -> Iterator[SheetContents]:
    """None where there are no rows."""
    if rows:
        yield SheetContents(
            name, record.title(name), remarks, [header], rows, narrowest=16, widest=56
        )


def _balance(record: WorkbookData, details: SeasonDetails) -> SheetContents:
    games = ((each.revision.played, each.rules, each.revision.settlement) for each in record.games)
    found = causes(details.now.data, games, details.now.table, details.posted)
    total = sum_of(details.posted.rows)
    if not any(found["rule"]):  # Few rules have it.
        del found["rule"]
    has_marks = any(score.marks for score in (total, *found.values()))

    def row(label: str, score: TotalAndMarks) -> Row:
        return [styles.text(label), styles.pt(score.total), styles.marks(score.marks)][
            : 2 + has_marks
        ]

    rows = [row(_(CAUSES[cause]), score) for cause, score in found.items()]
    rows.append(row(_("Not accounted for"), unexplained(total, found)))
    rows.append(styles.foot(row(_("The sum of all players’ totals"), total)))
    labels = (_("Cause"), result_heading(details.named.columns.marks_apart), _("Marks"))
    name = _("Balance")
    remark = _("A game’s results add up to zero. These are why the season’s totals may not.")
    if "rule" in found:
        remark = _(
            "Under this rule a game need not add up to zero. The totals’ sum comes from these."
        )
    header = headings(*labels[: 2 + has_marks])
    return SheetContents(
        name, record.title(name), [remark], [header], rows, narrowest=12, widest=60
    )
