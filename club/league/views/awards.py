"""Choosing the awards of months and years, and printing a period's certificates."""

from collections.abc import Callable, Iterable
from functools import partial

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from club.base.dates import Month
from club.base.parsing import parse_id
from club.league.awards.certificates import Certificate, CertificateOptions, for_prizes, for_ranks
from club.league.awards.forms import AwardsForm
from club.league.awards.lists import AwardLists, set_awards
from club.league.awards.selectors import period_prizes
from club.league.catching_up import never_waits_for_replay
from club.league.past import page_of
from club.league.period_standings import PeriodStandings
from club.league.periods import Period
from club.league.query import KINDS, StandingsQuery
from club.league.selection import Link, Selection
from club.league.selectors import last_day_played
from club.ledger.month_close import closed
from club.ledger.selectors import Scope
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once
from club.members.models import Club
from club.members.names import as_seen, as_viewer

CERTIFICATES_ON_A_PAGE = 50


@allow(Role.OWNER)
@once
def choose(request: ClubRequest) -> HttpResponse:
    club, lists, query = request.club, AwardLists(), StandingsQuery(request.GET)
    usual = {kind: _period_to_open(kind, lists, club) for kind in ("year", "month")}
    period = query.asked("period") or usual["year"]
    if query.problems or period.kind not in usual:
        raise Http404
    data = request.POST if request.method == "POST" else None
    form = AwardsForm(data, lists.of(period), Q(), club)
    if form.is_valid():
        with form.showing_refusal():
            set_awards(period, form.awards(), request.account)
            messages.success(request, _("The awards are saved."))
            return redirect(reverse("league:standings", query=period.query))
    labels = {"year": _("Yearly awards"), "month": _("Monthly awards")}
    context = {
        "form": form,
        "period": period,
        "action": _href(period),
        "kinds": [Link(labels[kind], _href(x), kind == period.kind) for kind, x in usual.items()],
        "earlier": (earlier := period.shifted(-1)) and Link(earlier.label, _href(earlier)),
        "later": (later := period.shifted(1)) and Link(later.label, _href(later)),
        "next_list": lists.next_after(period, club),
        "has_ended": lists.has_ended(period, club),
        "is_closed": period.kind == "month" and closed(period.month),
    }
    return render(request, "league/awards/choose.html", context)


def _href(period: Period) -> str:
    return reverse("league:awards", query=period.query)


def _period_to_open(kind: str, lists: AwardLists, club: Club) -> Period:
    """Today's, so that no ended one changes unasked. The first list starts at the latest games."""
    day = club.today()
    if not any(each.kind == kind for each in lists.latest_first):
        played = (last_day_played(Scope(players, last=day)) for players in KINDS)
        day = max(filter(None, played), default=day)
    if kind == "year":
        return Period.year_holding(day, club)
    month = Month.of(day)
    return Period.of_month(month.shifted(1) if closed(month) else month)


@allow(Role.STAFF)
@require_safe
@never_waits_for_replay
def certificates(request: ClubRequest) -> HttpResponse:
    keys = ("year", "month", "players", "group")
    asked = {key: request.GET[key] for key in keys if key in request.GET}
    query, shown = StandingsQuery(asked), partial(as_seen, as_viewer(request))
    if query.problems:
        raise Http404
    selection = Selection.of(query, request.club)
    period, standings = selection.period, PeriodStandings.of(selection, shown)
    occasion = period.label
    if selection.kind_links():
        occasion = _("%(period)s (%(kind)s)") % {"period": occasion, "kind": selection.kind}
    prizes = partial(period_prizes, period, selection.players, request.club, shown, selection.group)
    kept = {**page_of(period, request.club).query, "players": str(selection.players)}
    ranked_in = occasion
    if group := selection.group:
        ranked_in, kept["group"] = f"{occasion} {group}", str(group.pk)
    return certificates_page(
        request,
        lambda n, most: [
            *for_ranks(standings.table, n, ranked_in),
            *for_prizes(prizes(most), occasion),
        ],
        Link(ranked_in, reverse("league:standings") + selection.href),
        has_ended=standings.has_ended,
        kept=kept,
    )


def certificates_page(
    request: ClubRequest,
    for_top: Callable[[int, int], Iterable[Certificate | None]],
    back: Link,
    **context: object,
) -> HttpResponse:
    """`for_top` gives the certificates, with those of so many ranks.

    It need name only so many prizes of one award, which fill the pages up to this one.
    """
    options = CertificateOptions(request.GET.dict(), request.club.today())
    chosen = options.chosen
    context |= {"options": options, "chosen": chosen, "back": back}
    number = parse_id(request.GET.get("page")) or 1
    listed = list(for_top(chosen["ranks"], number * CERTIFICATES_ON_A_PAGE))
    context["certificates"] = Paginator(listed, CERTIFICATES_ON_A_PAGE).get_page(number)
    return render(request, "league/awards/certificates.html", context)
