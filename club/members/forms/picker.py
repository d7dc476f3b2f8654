"""Form fields for choosing one member or several. They post ids, and load only the chosen."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from club.base.parsing import parse_id
from club.members.finding import likely_members
from club.members.models import Member
from club.members.roster import in_reading_order, members_by_id


def chosen_members(values: Iterable[Any]) -> list[Member | None]:
    """For each id or member, who that is now, or None if it is nobody."""
    ids = [parse_id(str(getattr(each, "pk", each))) or 0 for each in values]
    found = members_by_id(filter(None, ids))
    return [each if (each := found.get(pk)) and not each.is_withdrawn else None for pk in ids]


class _Picker(forms.Widget):
    field: "_PickerField"

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        field = self.field
        options = {"name": name, "label": field.label, "may_add": field.may_add}
        excluded = " ".join(map(str, field.exclude))
        return super().get_context(name, value, attrs) | options | {"exclude": excluded}

    def use_required_attribute(self, initial: Any) -> bool:
        return False


class MemberPicker(_Picker):
    template_name = "members/picker/field.html"

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        context, (member,) = super().get_context(name, value, attrs), chosen_members([value])
        return context | {
            "id": context["widget"]["attrs"].get("id"),
            "described_by": context["widget"]["attrs"].get("aria-describedby"),
            "chosen": member and self.field.shown(member),
            "blank": self.field.blank,
            "may_clear": not self.is_required,
        }


class MembersPicker(_Picker, forms.MultipleHiddenInput):
    """A checklist of the chosen and the likely, with a search for everyone else."""

    template_name = "members/picker/checklist.html"
    input_type = "checkbox"
    use_fieldset = True
    field: "MembersField"

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        ticked = set(filter(None, chosen_members(value or ())))
        likely = {each for each in self.field.likely() if each.pk not in self.field.exclude}
        people = in_reading_order(ticked | likely)
        people.sort(key=lambda each: (each not in ticked, each.is_guest))
        return super().get_context(name, [], attrs) | {"people": people, "ticked": ticked}


class _PickerField(forms.Field):
    """`exclude` holds ids, and may be set later. With `may_add`, staff can add a name on the spot.

    On a page that viewers open, `shown` must be `partial(as_seen, request)`.
    """

    default_error_messages = {
        "unknown": _("That person is no longer among the members. Choose again."),
        "excluded": _("%(name)s can’t be chosen here."),
    }

    def __init__(
        self,
        *,
        exclude: Collection[int] = (),
        may_add: bool = False,
        blank: Any = "",
        shown: Callable[[Member], Member] = lambda member: member,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self.exclude, self.may_add, self.blank, self.shown = exclude, may_add, blank, shown
        self.widget.field = self

    def __deepcopy__(self, memo: dict[int, Any]) -> Any:
        copy = super().__deepcopy__(memo)
        copy.widget.field = copy
        return copy

    def labels(self, values: Iterable[Any]) -> list[str]:
        """For `EditForm`, which says what is stored now."""
        return [self.shown(each).label for each in chosen_members(values) if each]

    def _members(self, values: Iterable[Any]) -> list[Member]:
        members = []
        for member in dict.fromkeys(chosen_members(values)):
            if member is None:
                raise forms.ValidationError(self.error_messages["unknown"], "unknown")
            members.append(self.shown(member))
            if member.pk in self.exclude:
                named = {"name": members[-1].label}
                raise forms.ValidationError(self.error_messages["excluded"], "excluded", named)
        return members


class MemberField(_PickerField):
    """Cleans to a `Member` or None. `blank` is what the button says while nobody is chosen."""

    widget = MemberPicker

    def prepare_value(self, value: Any) -> Any:
        return getattr(value, "pk", value)

    def to_python(self, value: Any) -> Member | None:
        return self._members([value])[0] if value else None

    def has_changed(self, initial: Any, data: Any) -> bool:
        return str(self.prepare_value(initial) or "") != str(data or "")


class MembersField(_PickerField):
    """Cleans to a list of `Member`, each once. It is for staff's pages only."""

    widget = MembersPicker
    hidden_widget = forms.MultipleHiddenInput
    likely = staticmethod(likely_members)  # who is listed unticked

    def prepare_value(self, value: Any) -> list[Any]:
        return [getattr(each, "pk", each) for each in value or ()]

    def to_python(self, value: Any) -> list[Member]:
        return self._members(filter(None, value or ()))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return set(map(str, self.prepare_value(initial))) != set(map(str, data or ()))
