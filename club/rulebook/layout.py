"""How the editor groups a rule's fields, and which groups start folded."""

from typing import NamedTuple

from django.forms import BoundField
from django.utils.translation import gettext as _

from club.rulebook.forms import FLOATERS, PLAY_KEYS, RuleForm
from club.rulebook.play_terms import GROUPS
from scoring import Rules


class Section(NamedTuple):
    title: str
    fields: list[BoundField]
    folds: bool
    is_open: bool


def sections(form: RuleForm, assumed: tuple[str, ...] = ()) -> list[Section]:
    """A group that folds is open when something in it is set, wrong or only assumed."""

    def section(title: str, *names: str, folds: bool = True) -> Section:
        fields = [form[name] for name in names]
        is_open = any(field.errors or field.name in assumed or _is_set(field) for field in fields)
        return Section(title, fields, folds, is_open)

    lone = f"{FLOATERS}_1"
    other_rows = [name for name in form.floater_rows if name != lone]
    return [
        section(_("Name and points"), "name", "start", "return_points", folds=False),
        section(_("Uma and ties"), "unit", "mark_value", "uma", "ties", folds=False),
        section(_("Uma for a lone floater"), lone, "float_line"),
        section(_("Uma for other numbers of floaters"), *other_rows),
        section(_("Box-under cap and rounding"), "floor", "rounding"),
        section(_("Busts and sticks left"), "bust", "tobi", "deposits"),
        section(_("Yakitori and yakuman"), "yakitori", "yakuman_tsumo", "yakuman_ron"),
        section(_("Chips and chombo"), "chip_value", "chombo"),
        section(_("Table fees"), "fee", "top_fee"),
    ]


def play_sections(form: RuleForm, *, keeps_hands: bool) -> list[Section]:
    """All start folded. A club that doesn't keep hands sees only a field that is wrong."""
    found = []
    for title, terms in GROUPS.values():
        keys = [key for key in terms if key != "north_share" or form.base.players == 3]
        fields = [form[f"play_{key}"] for key in keys]
        is_wrong = any(field.errors for field in fields)
        if keeps_hands or is_wrong:
            found.append(Section(str(title), fields, folds=True, is_open=is_wrong))
    return found


def carried(form: RuleForm, shown: list[Section]) -> list[BoundField]:
    """The keys of `[play]` that travel unseen, so that saving never loses them."""
    seen = {field.name for section in shown for field in section.fields}
    return [form[name] for name in PLAY_KEYS if name not in seen]


def _is_set(field: BoundField) -> bool:
    value = field.value()
    if not value or isinstance(value, list):
        return any(value or ())
    return bool(value != str(Rules.model_fields[field.name].default))
