"""The import page."""

from typing import Any

from django.contrib import messages
from django.core.cache import cache
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from club.base.forms import refusal_as_message
from club.base.parsing import parse_id
from club.base.text import error_message
from club.imports import history, services
from club.imports.files import MAX_FILE_BYTES, MAX_FILES, MEGABYTE, Upload
from club.imports.findings import findings_of
from club.imports.forms import ImportForm
from club.imports.inferring import infer_rules
from club.imports.plan import Plan, plan_import
from club.imports.preview import preview_of
from club.imports.reading import read_for_club
from club.imports.remembering import ANSWERS
from club.imports.rule_questions import RuleAnswers
from club.imports.shapes.layout import ROLES
from club.imports.summary import changes_settled, check_has_games
from club.imports.totals.preview import preview as preview_totals
from club.imports.totals.preview import preview_if_totals
from club.ledger.rule_sets import default_rule_set
from club.members.access import ClubRequest, Role, allow
from club.members.changes import import_transaction
from club.members.form_guards import once, once_without_write_lock
from club.members.models import Change
from club.pocket.preview import preview_if_evening
from club.rulebook.adopting import adopt_found
from scoring import Refusal


@allow(Role.OWNER)
@once_without_write_lock
def import_page(request: ClubRequest) -> HttpResponse:
    if request.method == "POST":
        return _answer(request)
    imports = Change.objects.filter(code=history.IMPORTED).select_related("by").order_by("-pk")
    context = {
        "imports": imports[:20],
        "undone": history.undone_imports(),
        "roles": {key: label for key, label in ROLES.items() if key != "name"},
        "most_files": MAX_FILES,
        "most_bytes": MAX_FILE_BYTES,
        "most_megabytes": MAX_FILE_BYTES // MEGABYTE,
    }
    return render(request, "imports/import.html", context)


def _answer(request: ClubRequest) -> HttpResponse:
    uploads = _uploads(request)
    if evening := preview_if_evening(request, b"\n".join(each.data for each in uploads)):
        return evening
    form = ImportForm(request.POST, *(each.data for each in uploads))
    if len(uploads) == 1 and request.POST.get("as_totals") == form.digest:
        return preview_totals(request, uploads[0].data)
    context: dict[str, Any] = {"form": form}
    try:
        if _act(request, form, uploads, context):
            address = reverse("imports:import")
            return HttpResponseClientRedirect(address) if request.htmx else redirect(address)
    except Refusal as refusal:
        if (
            refusal.code == "no_games"
            and len(uploads) == 1
            and (totals := preview_if_totals(request, uploads[0].data))
        ):
            return totals
        context["error"] = error_message(refusal)
    return render(request, "imports/preview.html", context)


def _uploads(request: ClubRequest) -> list[Upload]:
    """The chosen files, or else what was pasted."""
    chosen = [Upload(each.name or "", each.read()) for each in request.FILES.getlist("file")]
    pasted = [Upload("", each.read()) for each in request.FILES.getlist("pasted")]
    return next((each for each in (chosen, pasted) if any(data for _name, data in each)), [])


def _act(
    request: ClubRequest, form: ImportForm, uploads: list[Upload], context: dict[str, Any]
) -> bool:
    """Fills in the preview as far as it gets. True once the games are imported."""
    if not uploads:
        raise Refusal("bad_input", gettext_noop("Choose a file, or paste some cells."))
    choices, action = form.choices, form.posted.get("do", "")
    rules = form.cleaned_data.get("rules") or default_rule_set()
    source, choices, context["recalled"], memory = read_for_club(
        uploads, choices, rules, recall=form.is_first_look
    )
    form.posted.update({name: answer for name in ANSWERS if (answer := getattr(choices, name))})
    context["rule_answers"] = answers = RuleAnswers.posted(form.posted)
    if answers.is_asked_for:
        found = infer_rules(source, answers.games)
        context["findings"] = findings_of(found, answers)
        if (at := parse_id(action.removeprefix("adopt:"), len(found))) is not None:
            era = found[at].era
            rules = adopt_found(era.rules, request.account, since=era.first).rule_set
            form.posted["rules"] = str(rules.pk)
            context |= {"findings": [], "adopted": rules}
    plan = plan_import(source, choices, rules)
    context |= preview_of(plan, form)
    check_has_games(source)
    if action != "import" or not plan.is_ready or form.errors:
        return False
    with import_transaction():
        _import(plan_import(source, choices, rules), request, memory)
    return True


def _import(plan: Plan, request: ClubRequest, memory: dict[str, Any]) -> None:
    if not plan.is_ready:
        raise Refusal(
            "stale", gettext_noop("The games have changed since the preview. Look at it again.")
        )
    key, done = _progress_key(request), 0

    def progress(games: int) -> None:
        nonlocal done
        done += games
        cache.set(key, 100 * done // len(plan.new), timeout=60)

    try:
        files = [upload.name or "" for upload in request.FILES.getlist("file")]
        services.run_import(plan, request.account, progress, files, reading=memory)
    finally:
        cache.delete(key)
    done_with = _("Games imported: %(count)s.") % {"count": len(plan.new)}
    messages.success(request, " ".join([done_with, *changes_settled(plan)]))


def _progress_key(request: ClubRequest) -> str:
    return f"import:{request.user.pk}"


@allow(Role.OWNER)
def progress(request: ClubRequest) -> HttpResponse:
    """The per cent imported. Empty while the file is being read, or in another server process."""
    return HttpResponse(str(cache.get(_progress_key(request), "")), content_type="text/plain")


@allow(Role.OWNER)
@once
@require_POST
def undo(request: ClubRequest, pk: int) -> HttpResponse:
    with refusal_as_message(request):
        history.undo_import(
            get_object_or_404(Change, pk=pk, code=history.IMPORTED), request.account
        )
        messages.success(request, _("The import was undone. Its games no longer count."))
    return redirect("imports:import")
