"""Who plays, where and under which rule: before a game, or to mend a mistake during it."""

from contextlib import suppress

from django.db.models import Q
from django.http import HttpResponse
from django.utils.translation import gettext_noop

from club.base.display import remember
from club.base.text import say
from club.ledger.entry.desk import Desk
from club.ledger.entry.recall import blank_slip
from club.ledger.entry.slip import Column, Slip
from club.ledger.games import SEAT_NAMES
from club.ledger.models import MAX_TABLE, RuleSet, Table
from club.ledger.views.enter import chosen_table
from club.members.names import as_seen
from club.members.roster import members_by_id
from club.table import keeping, reseating
from club.table.models import Scorecard
from club.table.visit import Visit
from scoring import Refusal


class SeatingDesk(Desk):
    """The entry form's own seats, picker and tables, with no figures."""

    def __init__(self, visit: Visit, slip: Slip, card: Scorecard | None) -> None:
        super().__init__(visit.request, slip)
        self.visit, self.card = visit, card
        adding = ("guest", "member") if visit.staff else ()
        self.actions = ("save", "seat", "table", "dealer", *adding)
        self.seen = visit.request.POST.get("seen", reseating.seats_stamp(card)) if card else ""
        slip.fit_table()

    def do_dealer(self) -> None:
        columns, first = self.slip.columns, self.number or 0
        self.slip.columns = columns[first:] + columns[:first]

    def do_table(self) -> None:
        if not self.card:
            super().do_table()
        elif self.number and self.number <= MAX_TABLE:
            self.slip.table = self.number

    def do_save(self) -> None:
        by, agreed = self.visit.staff, self.request.POST.get("agreed", "")
        if self.card:
            self.card = reseating.reseat(self.card, self.seats, by, seen=self.seen, agreed=agreed)
        else:
            self.card = self.visit.start(self.seats)
        self.saved = True

    @property
    def seats(self) -> keeping.Seats:
        if None in self.slip.members:
            raise Refusal("bad_input", gettext_noop("Choose the players."))
        players = [member.pk for member in self.slip.members if member]
        return keeping.Seats(self.slip.table or 1, self.slip.rule_set, players)

    def change(self) -> reseating.Reseating | None:
        """For the preview. Whatever is wrong with the seats is said when they are saved."""
        with suppress(Refusal):
            if self.card:
                return reseating.preview(self.card, self.seats, self.request.club)
        return None


def start(visit: Visit) -> HttpResponse:
    return _arrange(visit, None)


def reseat(visit: Visit, key: str) -> HttpResponse:
    card = visit.card_to_change(key)
    if card.stage != Scorecard.Status.PLAYING:
        return visit.go(visit.url("game", key))
    return _arrange(visit, card)


def _arrange(visit: Visit, card: Scorecard | None) -> HttpResponse:
    request = visit.request
    slip = Slip.posted(request.POST) if request.method == "POST" else _first_slip(visit, card)
    desk = SeatingDesk(visit, slip, card)
    desk.act()
    if desk.saved and desk.card:
        response = visit.go(visit.url("game", desk.card.key))
        remember(response, "table", str(desk.card.table))
        return response
    if card and desk.refusal and desk.refusal.code == "stale":
        return visit.go(visit.url("game", card.key, late=1))
    running = dict(keeping.running().values_list("table", "key"))
    tables = {1, slip.table or 1, *running, *Table.objects.values_list("number", flat=True)}
    offered = RuleSet.objects.filter(Q(is_retired=False) | Q(pk=slip.rule_set.pk))
    occupant = running.get(slip.table or 1)
    return visit.render(
        "table/seats_form.html" if request.htmx else "table/seats.html",
        desk=desk,
        slip=slip,
        card=card,
        rows=[
            (wind, member and as_seen(request, member))
            for wind, member in zip(SEAT_NAMES, slip.members, strict=False)
        ],
        tables=sorted(tables),
        new_table=next((n for n in range(1, MAX_TABLE + 1) if n not in tables), None),
        rule_sets=offered.filter(players=len(card.players)) if card else offered,
        occupant=None if card and card.key == occupant else occupant,
        change=desk.change(),
        names=[member and as_seen(request, member).label for member in slip.members],
        problem=desk.refusal and say(desk.refusal),
    )


def _first_slip(visit: Visit, card: Scorecard | None) -> Slip:
    """Who sat there last: in the ledger, or in a game that is still waiting for approval."""
    today = visit.request.club.today()
    table = card.table if card else chosen_table(visit.request)
    source = card or keeping.waiting_at(table)
    if source is None:
        return blank_slip(table, today)
    members = members_by_id(source.players)
    columns = [Column(members[pk]) for pk in source.players]
    return Slip(rule_set=source.rule_version.rule_set, columns=columns, day=str(today), table=table)
