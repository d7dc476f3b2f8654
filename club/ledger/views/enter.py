"""The entry screen, and the same form for correcting a game."""

from datetime import date

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from club.base.dates import DAY, HOUR, parse_day
from club.base.display import remember, remembered
from club.ledger import door
from club.ledger.entry.desk import Desk
from club.ledger.entry.lineup import line_up
from club.ledger.entry.recall import blank_slip, slip_of
from club.ledger.entry.slip import Slip, whole
from club.ledger.history import history
from club.ledger.models import MAX_TABLE, Revision
from club.members.access import ClubRequest, Role, allow
from club.members.once import own_guards
from scoring import Refusal


@allow(Role.STAFF)
@own_guards
def enter(request: ClubRequest) -> HttpResponse:
    today, now = request.club.day_and_time(timezone.now())
    if request.method == "POST":
        desk = Desk(request, Slip.posted(request.POST))
        desk.slip.fit_table()
        if desk.action == "preview":
            return desk.preview(has_date_field=True)
        desk.act()
    else:
        lineup = request.GET.get("lineup", "")
        blank = blank_slip(chosen_table(request), today if lineup else _chosen_day(request, today))
        desk = Desk(request, line_up(blank, lineup))
    if desk.saved and desk.slip.day == request.POST.get("today"):
        desk.slip.day = str(today)  # The day may have ended since the form was opened.
    until_tomorrow = DAY + request.club.day_ends_at * HOUR - now
    response = desk.respond("ledger/enter.html", "ledger/slip/screen.html", day_left=until_tomorrow)
    if desk.action:
        remember(response, "table", str(desk.slip.table))
        remember(response, "day", f"{today}.{desk.read().day}")
    return response


def chosen_table(request: ClubRequest) -> int:
    """The one that the address names, or else the one that this device last used."""
    return whole(request.GET.get("table") or remembered(request, "table"), MAX_TABLE + 1) or 1


def _chosen_day(request: ClubRequest, today: date) -> date:
    """Another day stays chosen until the business day ends, and never into the next evening."""
    chosen_on, _dot, day = remembered(request, "day").partition(".")
    try:
        return parse_day(day) if chosen_on == str(today) else today
    except Refusal:
        return today


class CorrectionDesk(Desk):
    def __init__(self, request: ClubRequest, current: Revision) -> None:
        is_posted = request.method == "POST"
        super().__init__(
            request, Slip.posted(request.POST) if is_posted else slip_of(current), current
        )
        self.slip.fit_table()
        self.current = current
        self.seen = whole(request.POST.get("seen")) or current.number

    def do_save(self) -> None:
        if entry := self.read().entry:
            door.correct(
                self.current.game_id, entry, self.seen, self.request.account, self.slip.reason
            )
            self.saved = True


@allow(Role.STAFF)
@own_guards
def correct(request: ClubRequest, pk: int) -> HttpResponse:
    desk = CorrectionDesk(request, get_object_or_404(Revision.objects.current(), game_id=pk))
    if desk.current.void and request.method != "POST":
        return redirect("ledger:game", pk)
    if desk.action == "preview":
        return desk.preview(has_date_field=True)
    desk.act()
    if desk.saved:
        messages.success(request, _("The game was corrected."))
        address = reverse("ledger:game", args=[pk])
        return HttpResponseClientRedirect(address) if request.htmx else redirect(address)
    missed = []
    if desk.refusal and desk.refusal.code == "stale":
        missed = [step for step in history(pk) if step.revision.number > desk.seen]
        desk.seen = missed[0].revision.number  # Having been shown, it may now be overruled.
    return desk.respond("ledger/correct.html", "ledger/slip/screen.html", missed=missed)
