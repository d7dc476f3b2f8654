from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from club.base.edit_form import EditForm
from club.base.forms import WholeField
from club.floor.selectors import Floor
from club.ledger.models import MAX_TABLE, RuleSet


class TablesForm(EditForm):
    """The number of tables, and a rule for each of those that there are already."""

    count = WholeField(label=gettext_lazy("Number of tables"), min_value=1, max_value=MAX_TABLE)

    def __init__(self, floor: Floor, default: RuleSet, data: QueryDict | None) -> None:
        self.floor, self.default = floor, default
        rules = {f"table{number}": table.rule_set.pk for number, table in floor.tables.items()}
        super().__init__(data, initial={"count": len(rules) or None, **rules})
        self.choices = {
            pk: each.name
            for pk, each in floor.rule_sets.items()
            if not each.is_retired or each in floor.offered_rules
        }
        for number in floor.tables if len(self.choices) > 1 else ():
            self.fields[f"table{number}"] = forms.TypedChoiceField(
                label=_("Table %(number)s") % {"number": number}, choices=self.choices, coerce=int
            )

    def rule_sets(self) -> list[RuleSet]:
        """A table that is added has the default rule."""
        numbers = range(1, self.cleaned_data["count"] + 1)
        chosen = (self.cleaned_data.get(f"table{number}", 0) for number in numbers)
        return [self.floor.rule_sets.get(pk, self.default) for pk in chosen]
