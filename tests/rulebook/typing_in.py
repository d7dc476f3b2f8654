"""What a browser would send for a form."""

from django.forms import MultiWidget

from club.rulebook.forms.rules import RuleForm


def as_sent(*forms, **changes):
    """The forms as they are shown, with changes. A list fills a row of uma."""
    data = {}
    for field in (field for form in forms for field in form):
        value = changes.get(field.name, field.value())
        if isinstance(field.field.widget, MultiWidget):
            data |= {f"{field.name}_{place}": box or "" for place, box in enumerate(value or ())}
        else:
            data[field.name] = "" if value is None else str(value)
    return data


def typed_over(base, only=None, **changes):
    return RuleForm(as_sent(RuleForm(base=base, only=only), **changes), base=base, only=only)
