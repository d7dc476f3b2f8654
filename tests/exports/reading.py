"""Opening April 2026's workbook as a viewer that doesn't calculate."""

from io import BytesIO

from openpyxl import load_workbook

from club.base.dates import Month
from club.exports.workbook import month_workbook
from club.members.models import Club


def april_file():
    return BytesIO(month_workbook(Club.load(), Month(2026, 4)))


def april():
    return load_workbook(april_file(), data_only=True)


def table(sheet):
    """The rows from the header down."""
    start = int(sheet.print_title_rows.split(":")[0].strip("$"))
    return list(sheet.iter_rows(min_row=start, values_only=True))


def records(sheet):
    header, *rows = table(sheet)
    return [dict(zip(header, row, strict=True)) for row in rows]


def columns(sheet, *names):
    return [tuple(record[name] for name in names) for record in records(sheet)]


def values(sheet):
    return [value for row in sheet.values for value in row if value is not None]


def drawn(client, address):
    """The text of each cell of each table of a picture."""
    return [
        [["".join(run["text"] for run in cell["lines"][0]) for cell in row] for row in part["rows"]]
        for part in client.get(address).json()["tables"]
    ]
