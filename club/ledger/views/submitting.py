"""The entry form as players get it through the entry link."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _

from club.base.display import remember
from club.base.errors import error_page
from club.ledger import submissions
from club.ledger.entry.desk import ARRANGING, Desk
from club.ledger.entry.reading import Reading
from club.ledger.entry.recall import blank_slip
from club.ledger.entry.slip import POINTS, Slip
from club.ledger.games import SettledGame, settled
from club.ledger.models import EntryLink
from club.ledger.views.enter import chosen_table
from club.ledger.views.picker import candidates
from club.members.access import ClubRequest, Role, allow
from club.members.names import as_seen
from club.members.once import own_guards
from club.members.roster import members_by_id
from scoring.game import SEATS


class PlayersDesk(Desk):
    """It adds no member, undoes nothing, and shows no fee, note or hidden name."""

    actions = ("save", *ARRANGING)

    def __init__(self, request: ClubRequest, slip: Slip) -> None:
        super().__init__(request, slip)
        self.last_saved, today = None, request.club.today()
        self.sent: SettledGame | None = None
        slip.fit_table()
        slip.mode, slip.time, slip.note = POINTS, "", ""
        # Yesterday is for a game that waited on the phone while the day ended.
        if slip.day != str(today - timedelta(days=1)):
            slip.day = str(today)

    def read(self) -> Reading:
        real = members_by_id(member.pk for member in self.slip.members if member)
        for column in self.slip.columns:
            column.member = column.member and as_seen(self.request, real[column.member.pk])
            column.no_fee = False
        return super().read()

    def do_save(self) -> None:
        reading = self.read()
        if (entry := reading.entry) is None:
            return
        members = members_by_id(entry.players)
        waived = tuple(SEATS[i] for i, pk in enumerate(entry.players) if members[pk].pays_no_fee)
        game = entry.game.model_copy(update={"fee_waived": waived * reading.rules.charges_fees})
        submission = submissions.submit(replace(entry, game=game))
        [self.sent] = settled([submissions.as_it_would_be(submission)])
        self.saved, self.slip = True, self.slip.next_game()
        self.do_today()


def through_the_link(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Opens a view to anyone whose `token` is that of the entry link."""

    @allow(Role.ANYONE)
    @wraps(view)
    def opened(request: ClubRequest, token: str, **arguments: Any) -> HttpResponse:
        if token.isprintable() and EntryLink.objects.filter(token=token).exists():
            return view(request, token, **arguments)
        advice = _("Scan the current code, or give the points to the staff.")
        return error_page(request, 404, _("This entry link is no longer in use"), advice)

    return opened


@through_the_link
@own_guards
def submit(request: ClubRequest, token: str) -> HttpResponse:
    if request.method == "POST":
        desk = PlayersDesk(request, Slip.posted(request.POST))
    else:
        desk = PlayersDesk(request, blank_slip(chosen_table(request), request.club.today()))
    if desk.action == "preview":
        return desk.preview()
    desk.act()
    response = desk.respond("ledger/submit.html", "ledger/slip/screen.html", token=token)
    remember(response, "table", str(desk.slip.table))
    return response


@through_the_link
def pick(request: ClubRequest, token: str) -> HttpResponse:
    return candidates(request, can_add=False)
