"""Drawing a tournament's rounds, changing one by hand, and the cut."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from club.base.forms import refusal_as_message
from club.base.parsing import parse_id
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once, once_without_write_lock
from club.members.roster import labels_of
from club.seasons.draws import check_version
from club.seasons.models import Round
from club.tournaments.forms.cut import CutForm
from club.tournaments.forms.draws import DrawForm, PlanForm, RefitForm, SeatingForm
from club.tournaments.progress import Progress
from club.tournaments.remarks import remarks_on, repeats_before_cut
from club.tournaments.services import cuts, draws
from club.tournaments.views.lookup import tournament_or_404


@allow(Role.STAFF)
@once_without_write_lock
def draw(request: ClubRequest, pk: int) -> HttpResponse:
    return _form_page(request, Progress(tournament_or_404(request, pk)), DrawForm, "draw")


@allow(Role.STAFF)
@once_without_write_lock
def plan(request: ClubRequest, pk: int) -> HttpResponse:
    return _form_page(request, Progress(tournament_or_404(request, pk)), PlanForm, "plan")


@allow(Role.STAFF)
@once_without_write_lock
def refit(request: ClubRequest, pk: int) -> HttpResponse:
    progress = Progress(tournament_or_404(request, pk))
    if not progress.rounds[progress.begun :]:
        messages.error(request, _("Every round that is drawn has begun, so none is drawn again."))
        return redirect("tournaments:home", pk)
    before, now = progress.drawn_for(progress.rounds[-1]), set(progress.to_seat)
    changes = {"came": labels_of(sorted(now - before)), "left": labels_of(sorted(before - now))}
    return _form_page(request, progress, RefitForm, "refit", **changes)


@allow(Role.STAFF)
@once
def cut(request: ClubRequest, pk: int) -> HttpResponse:
    progress = Progress(tournament_or_404(request, pk))
    with refusal_as_message(request):
        cuts.check_may_cut(progress)
        return _form_page(request, progress, CutForm, "cut")
    return redirect("tournaments:home", pk)


@allow(Role.STAFF)
@once
@require_POST
def take_back_cut(request: ClubRequest, pk: int) -> HttpResponse:
    progress = Progress(tournament_or_404(request, pk))
    with refusal_as_message(request):
        check_version(progress.version, request.POST.get("version"))
        cuts.take_back_cut(progress, request.account)
    return redirect("tournaments:home", pk)


@allow(Role.STAFF)
@once
def round_page(request: ClubRequest, pk: int, number: int) -> HttpResponse:
    """Shows a round's tables. Its buttons swap two players, drop a table or take the round back."""
    progress = Progress(tournament := tournament_or_404(request, pk))
    is_drawn = 0 < number <= len(progress.rounds)
    if request.method == "POST":
        with refusal_as_message(request):
            check_version(progress.version, is_drawn and request.POST.get("version"))
            _change_round(request, progress, progress.rounds[number - 1])
        if not tournament.own_rounds.filter(number=number).exists():
            return redirect("tournaments:home", pk)
        return redirect("tournaments:round", pk, number)
    if not is_drawn:
        raise Http404
    drawn = progress.rounds[number - 1]
    unseated = progress.unseated(drawn) if number > progress.last_cut and drawn.open_tables else []
    context = {
        "tournament": tournament,
        "progress": progress,
        "round": drawn,
        "may_change": not all(table.is_played for table in drawn.tables.all())
        or not drawn.has_results,
        "repeats": repeats_before_cut(progress, drawn),
        "remarks": list(remarks_on(progress, drawn)),
        "unseated": [progress.entrants[each].member for each in unseated],
    }
    return render(request, "tournaments/organising/round.html", context)


def _change_round(request: ClubRequest, progress: Progress, drawn: Round) -> None:
    asked, by = request.POST, request.account
    tables = {str(table.number): table for table in drawn.tables.all()}
    if "take_back" in asked:
        draws.take_back(progress, drawn.number, by)
    elif table := tables.get(asked.get("drop") or asked.get("open", "")):
        draws.set_dropped(progress, table, by, "drop" in asked)
    else:
        chosen = [parse_id(each) or 0 for each in asked.getlist("swap")]
        one, other = chosen if len(chosen) == 2 else (0, 0)
        draws.swap(progress, drawn.number, one, other, by)
        names = dict(zip(("one", "other"), labels_of(chosen), strict=True))
        messages.success(request, _("Swapped %(one)s and %(other)s.") % names)


def _form_page(
    request: ClubRequest, progress: Progress, kind: type[SeatingForm], name: str, **more: object
) -> HttpResponse:
    tournament, form = progress.tournament, kind(request.POST or None, progress)
    if form.is_bound:
        with form.showing_refusal():
            check_version(progress.version, request.POST.get("version"))
            if form.is_valid():
                number = form.save(request.account)
                if tournament.own_rounds.filter(number=number).exists():
                    return redirect("tournaments:round", tournament.pk, number)
                return redirect("tournaments:draw", tournament.pk)
    context = {"tournament": tournament, "progress": progress, "form": form, **more}
    return render(request, f"tournaments/organising/{name}.html", context)
