"""The page on which a rule is edited, and its worked examples."""

from datetime import date
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from club.ledger.models import RuleSet
from club.members.access import ClubRequest, Role, allow
from club.members.once import own_guards
from club.rulebook.examples import TITLES, examples
from club.rulebook.forms import RuleForm
from club.rulebook.layout import carried, play_sections, sections
from club.rulebook.page_forms import VersionForm
from club.rulebook.starting_points import blank_rules
from club.rulebook.timeline import versions_from


def editor(
    request: ClubRequest, form: RuleForm, assumed: tuple[str, ...] = (), **more: object
) -> HttpResponse:
    play = play_sections(form, keeps_hands=request.club.keeps_hands)
    context = {
        "form": form,
        "play_sections": play,
        "carried": carried(form, play),
        "sections": sections(form, assumed),
        "assumed": assumed,
        "tabs": TITLES.items(),
    }
    return render(request, "rulebook/editor.html", context | _worked(form) | more)


def version_editor(
    request: ClubRequest, form: RuleForm, rule_set: RuleSet, when: VersionForm, **more: Any
) -> HttpResponse:
    today = request.club.today()
    planned = [later for later in versions_from(rule_set, today) if later.applies_from > today]
    return editor(request, form, rule_set=rule_set, when=when, planned=planned, **more)


def version_form(rule_set: RuleSet, day: date, data: Any = None) -> VersionForm:
    return VersionForm(data, initial={"applies_from": day, "seen": rule_set.newest_first[0].number})


@allow(Role.OWNER)
@own_guards
@require_POST
def example(request: ClubRequest, players: int) -> HttpResponse:
    return render(
        request, "rulebook/live.html", _worked(RuleForm(request.POST, base=blank_rules(players)))
    )


def _worked(form: RuleForm) -> dict[str, object]:
    """The examples, or the faults that keep them from being worked out. A name is never one."""
    faults = [
        (field.name, _with_label(str(field.label), str(field.errors[0])))
        for field in form
        if field.errors and field.name != "name"
    ]
    if faults:
        return {"faults": faults}
    rules = form.rules if form.is_bound else form.base
    return {"rules": rules, "examples": examples(rules)}


def _with_label(label: str, error: str) -> str:
    return error if label in error else f"{label}: {error}"
