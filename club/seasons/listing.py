"""A season's table as a `Listing`, for the command and the API."""

from dataclasses import replace

from django.utils.translation import gettext as _

from club.league.listing import Extra, Line, Listing
from club.league.period_listing import ranked_lines, rating_column
from club.league.ratings import RATING
from club.ledger.sums import Scope
from club.seasons.columns import Columns
from club.seasons.tables import SeasonTable


def of_season(table: SeasonTable, *, teams: bool, marks_apart: bool = False) -> Listing:
    if teams:
        lines = [Line(each.rank, each.name, each.row) for each in table.teams]
    else:
        lines = [Line(each.rank, each.name, each.row, each.member.is_guest) for each in table.rows]
    return _listing(table, lines, marks_apart)


def by_rating(table: SeasonTable, min_games: int, *, marks_apart: bool) -> Listing:
    """The season's players, by their ratings at its end. Nobody is promoted for a rating."""
    scope = Scope(table.season.players, table.season.first, table.season.last)
    rows = {each.member.pk: each.row._replace(who=each.member.pk, zone="") for each in table.rows}
    lines = ranked_lines(rows, scope, RATING, min_games)
    listing = _listing(table, lines, marks_apart)
    return replace(listing, extras=[rating_column(lines, scope), *listing.extras])


def _listing(table: SeasonTable, lines: list[Line], marks_apart: bool) -> Listing:
    rows = [line.row for line in lines]
    extras = [
        Extra(column.key, column.label, [column.number(row) for row in rows])
        for column in Columns(table.season, marks_apart).working(rows, table.match_days)
    ]
    extras.append(Extra("zone", _("Zone"), [row.zone or None for row in rows]))
    return Listing(lines, table.season.players, marks_apart, extras)
