"""The question that staff get when the PC's date has jumped."""

from django.contrib import messages
from django.db.models import Count, Min
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from club.backups import clock
from club.base.preferences import redirect_back
from club.ledger.models import Revision
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import own_guards


@allow(Role.STAFF)
@own_guards
def confirm_date(request: ClubRequest) -> HttpResponse:
    last, today = clock.doubt(), timezone.localdate()
    # A yes counts only for the date that the page showed.
    if last and request.POST.get("today") != today.isoformat():
        way_back = request.POST.get("next") or request.GET.get("next", "")
        context = {"last": last, "now": timezone.now(), "today": today, "next": way_back}
        return render(request, "backups/clock.html", context)
    if request.method == "POST":
        clock.trust()
    ahead = Revision.objects.counted().filter(day__gt=request.club.today())
    found = ahead.aggregate(games=Count("pk"), first=Min("day"))
    if not found["games"]:
        return redirect_back(request)
    sentence = _("Games dated after today: %(games)s. Open each one and correct its day.")
    messages.warning(request, sentence % found)
    return redirect("ledger:day", found["first"])
