"""Inserting many rows of plain values. The ORM spends ten times as long on each as the database."""

from collections.abc import Iterable, Sequence

from django.db import connection
from django.db.models import Model

Rows = Iterable[Sequence[object]]


def insert_rows(model: type[Model], columns: Sequence[str], rows: Rows) -> None:
    table, *names = map(connection.ops.quote_name, (model._meta.db_table, *columns))
    marks = ", ".join(["%s"] * len(names))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {table} ({', '.join(names)}) VALUES ({marks})", list(rows))  # type: ignore[arg-type]


def insert_numbered(model: type[Model], columns: Sequence[str], rows: Rows) -> list[int]:
    """Returns the rows' new ids. The caller holds the lock, so nobody else is adding any."""
    ids = model._default_manager.order_by("pk").values_list("pk", flat=True)
    last = ids.last() or 0
    insert_rows(model, columns, rows)
    return list(ids.filter(pk__gt=last))
