"""Many made-up members at once."""

from contextlib import contextmanager
from unittest.mock import patch

from club.members.models import Member


def add_crowd(count, name="crowd", first_number=1000):
    """They are called crowd0000 and so on, and their roster numbers count up."""
    labels = {str(first_number + n): f"{name}{n:04}" for n in range(count)}
    return Member.objects.bulk_create(
        Member(
            **dict.fromkeys(("name", "key", "name_key", "sort_key"), label),
            number=number,
            number_key=number,
            search=f"{label}   {number}",
        )
        for number, label in labels.items()
    )


@contextmanager
def loading():
    """Gives the set of the ids of the members who are loaded meanwhile."""
    ids, from_db = set(), Member.from_db

    def noting(*row):
        ids.add((member := from_db(*row)).pk)
        return member

    with patch.object(Member, "from_db", noting):
        yield ids
