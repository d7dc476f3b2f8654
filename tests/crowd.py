"""Many made-up members at once."""

from club.members.models import Member


def add_crowd(count, name="crowd"):
    """They are called crowd0000 and so on, and their roster numbers begin at 1000."""
    labels = {str(1000 + n): f"{name}{n:04}" for n in range(count)}
    return Member.objects.bulk_create(
        Member(
            **dict.fromkeys(("name", "key", "name_key", "sort_key"), label),
            number=number,
            number_key=number,
            search=f"{label}   {number}",
        )
        for number, label in labels.items()
    )
