"""Inserting many rows of plain values. The ORM spends ten times as long on each as the database."""

from collections.abc import Iterable, Sequence

from django.db import connection
from django.db.models import Max, Model

# Keeps every `IN (...)` under SQLite's limit on parameters.
BATCH = 2000
Rows = Iterable[Sequence[object]]


def insert_rows(model: type[Model], columns: Sequence[str], rows: Rows) -> None:
    table, *names = map(connection.ops.quote_name, (model._meta.db_table, *columns))
    marks = ", ".join(["%s"] * len(names))
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {table} ({', '.join(names)}) VALUES ({marks})", list(rows))  # type: ignore[arg-type]


def insert_numbered(model: type[Model], columns: Sequence[str], rows: Rows) -> list[int]:
    """Returns the rows' new ids. The caller holds the lock, so nobody else is adding any."""
    last = last_id(model)
    insert_rows(model, columns, rows)
    added = model._default_manager.filter(pk__gt=last)
    return list(added.order_by("pk").values_list("pk", flat=True))


def last_id(model: type[Model]) -> int:
    """Returns the highest id, or 0 for an empty table."""
    last: int = model._default_manager.aggregate(last=Max("pk", default=0))["last"]
    return last
