"""`verify`, as a page."""

import sqlite3

from django.contrib import messages
from django.db import DatabaseError, connection
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from club.backups import verify as all_apps
from club.backups.automatic import note_damage
from club.backups.snapshot import live_file, structural_fault
from club.base.database import is_corruption, read_snapshot
from club.base.forms import refusal_as_message
from club.ledger import verify
from club.ledger.models import Game
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once

SHOWN = 50


@allow(Role.OWNER)
@once
def check_data(request: ClubRequest) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request):
            all_apps.rebuild(request.account)
            messages.success(request, _("Results and totals were made again from the games."))
        return redirect("backups:check")
    faults, games = _findings()
    context = {
        "games": games,
        "faults": faults[:SHOWN],
        "more": len(faults[SHOWN:]),
        "can_rebuild": all(fault.is_derived for fault in faults),
    }
    return render(request, "backups/check.html", context)


def _findings() -> tuple[list[verify.Fault], int]:
    try:
        damage = structural_fault(live_file()) if connection.vendor == "sqlite" else ""
        if not damage:
            with read_snapshot():
                return list(all_apps.faults()), Game.objects.count()
    except (sqlite3.DatabaseError, DatabaseError) as error:
        if not is_corruption(error):
            raise
        damage = str(error)
    note_damage(damage)
    return [verify.Fault(damage, is_derived=False)], 0
