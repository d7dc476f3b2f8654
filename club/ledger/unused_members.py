"""Members to whom nothing refers but voided games and voided figures."""

from collections.abc import Collection

from club.ledger.models import Submission, Total
from club.ledger.spellings import is_former
from club.members.models import Alias, Member


def unused_among(ids: Collection[int]) -> list[Member]:
    """Erased members are never among them, as their games must go on standing for their name."""
    members = Member.objects.filter(pk__in=ids, merged_into=None, is_withdrawn=False)
    for relation in Member._meta.get_fields(include_hidden=True):
        if relation.one_to_many and (model := relation.related_model) not in (Alias, Total):
            column = relation.remote_field.name  # type: ignore[union-attr]
            rows = model._default_manager.filter(**{f"{column}__in": ids})  # type: ignore[union-attr]
            rows = rows.filter(voided=None) if hasattr(model, "voided") else rows
            members = members.exclude(pk__in=rows.values_list(column, flat=True))
    waiting = Submission.objects.filter(decision=None).values_list("players", flat=True)
    members = members.exclude(pk__in={pk for players in waiting for pk in players})
    return [member for member in members if not is_former(member.name)]
