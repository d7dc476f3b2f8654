"""Inserting many rows of plain values. The ORM spends ten times as long on each as the database."""

from collections.abc import Iterable, Sequence
from itertools import chain

from django.db import connection
from django.db.models import Model

_MOST_PARAMETERS = 999  # The least that any build of SQLite takes.


def insert_rows(
    model: type[Model], columns: Sequence[str], rows: Iterable[Sequence[object]]
) -> None:
    start, one_row = _statement(model, columns)
    with connection.cursor() as cursor:
        cursor.executemany(start + one_row, list(rows))  # type: ignore[arg-type]


def insert_numbered(
    model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[object]]
) -> list[int]:
    """Returns the rows' new ids. They rise in the rows' order, however the database lists them."""
    start, one_row = _statement(model, columns)
    ids: list[int] = []
    at_once = _MOST_PARAMETERS // len(columns)
    with connection.cursor() as cursor:
        for first in range(0, len(rows), at_once):
            batch = rows[first : first + at_once]
            statement = f"{start}{', '.join([one_row] * len(batch))} RETURNING id"
            cursor.execute(statement, list(chain.from_iterable(batch)))  # type: ignore[arg-type]
            ids += sorted(pk for (pk,) in cursor.fetchall())
    return ids


def _statement(model: type[Model], columns: Sequence[str]) -> tuple[str, str]:
    table, *names = map(connection.ops.quote_name, (model._meta.db_table, *columns))
    marks = ", ".join(["%s"] * len(names))
    return f"INSERT INTO {table} ({', '.join(names)}) VALUES ", f"({marks})"
