from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from club.base.forms import refusal_as_message
from club.ledger.models import Revision
from club.ledger.totals import players_of
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once
from club.members.stale import check_unchanged
from club.seasons.forms.teams import SubstituteForm
from club.seasons.substitutes import mark_substitute, seasons_of, unmark_substitute
from club.seasons.views.lookup import check_league
from club.seasons.wording import substitute_rule


@allow(Role.STAFF)
@once
def substitute(request: ClubRequest, game: int) -> HttpResponse:
    check_league(request)
    revision = get_object_or_404(Revision.objects.in_club(), game_id=game)
    members = players_of([revision])
    seated = [members[player] for player in revision.players]
    for member in seated:
        if request.POST.get("take_back") == str(member.pk):
            with refusal_as_message(request):
                check_unchanged(request, "season.", game=game, member=member.pk)
                unmark_substitute(game, member, request.account)
                messages.success(request, _("The substitute was taken back."))
            return redirect("ledger:game", game)
    form = SubstituteForm(request.POST if request.method == "POST" else None, seated)
    if form.is_valid():
        with form.showing_refusal():
            pair = form.seated[form.cleaned_data["substitute"]], form.cleaned_data["absent"]
            check_unchanged(request, "season.", game=game, member=pair[0].pk)
            mark_substitute(game, pair[0], pair[1], request.account)
            messages.success(request, _("The substitute was marked."))
            return redirect("ledger:game", game)
    rules = [(season, substitute_rule(season)) for season in seasons_of(revision)]
    return render(request, "seasons/substitute.html", {"form": form, "game": game, "rules": rules})
