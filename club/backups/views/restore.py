"""Looking at a backup and restoring it: as the owner, or on a new PC with the first-run link."""

from contextlib import suppress
from pathlib import Path

from django.contrib import messages
from django.contrib.auth import logout
from django.db import DatabaseError
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _

from club.backups import choices, file_format, report, restoring, uploads
from club.backups.errors import as_backup_error
from club.backups.forms import BackupUploadForm
from club.backups.privacy import keeping
from club.base import hooks
from club.base.text import error_message
from club.ledger.models import Revision
from club.members.access import ClubRequest, Role, allow
from club.members.accounts import has_owner
from club.members.console_links import has_token, secret_path
from club.members.form_guards import once_without_write_lock
from club.members.models import Club
from club.members.stale import check_unchanged
from scoring import Refusal


@allow(Role.OWNER)
@once_without_write_lock
def restore(request: ClubRequest) -> HttpResponse:
    if "file" not in request.GET:
        return redirect("backups:backups")
    return _look_or_restore(request, back=reverse("backups:backups"))


@allow(Role.ANYONE)
@once_without_write_lock
def restore_instead(request: ClubRequest) -> HttpResponse:
    if has_owner() or not has_token(request, "server:setup"):
        return redirect("server:setup")
    here = reverse("backups:setup_restore", query={"token": request.GET["token"]})
    if "file" in request.GET:
        return _look_or_restore(request, back=here)
    upload = (
        BackupUploadForm(request.POST, request.FILES)
        if request.method == "POST"
        else BackupUploadForm()
    )
    if name := take_upload(upload):
        return redirect(f"{here}&{urlencode({'file': name})}")
    context = offer(upload) | {"look_at": here + "&", "setup": secret_path("server:setup")}
    return render(request, "backups/restore_instead.html", context)


def offer(upload: BackupUploadForm) -> dict[str, object]:
    return {
        "upload": upload,
        "choices": choices.restorable(),
    }


def take_upload(form: BackupUploadForm) -> str | None:
    if form.is_valid():
        with form.showing_refusal():
            return form.receive()
    return None


def _look_or_restore(request: ClubRequest, back: str) -> HttpResponse:
    file = choices.find(request.GET["file"])
    if file is None:
        raise Http404
    name = _("the uploaded file") if uploads.is_upload(file.name) else file.name
    try:
        with as_backup_error(file.parent):
            if request.method != "POST":
                return _look(request, file, file_format.check(file, name), back)
            with suppress(DatabaseError):
                check_unchanged(request, "")  # Whatever was written since would be undone.
            restored = restoring.restore(file, request.account, name)
    except Refusal as refusal:
        messages.error(
            request, _("Nothing was restored. %(why)s") % {"why": error_message(refusal)}
        )
        return redirect(request.get_full_path() if refusal.code == "stale" else back)
    return _start_afresh(request, restored, file)


def _look(request: ClubRequest, file: Path, label: file_format.Label, back: str) -> HttpResponse:
    context: dict[str, object] = {"label": label, "back": back}
    context["is_known"] = keeping.overrides_backup(file)
    with suppress(DatabaseError):  # Damage may be the very reason for restoring.
        games = Revision.objects.counted().count()
        context |= {"games_now": games, "fewer": max(games - label.games, 0)}
    return render(request, "backups/restore.html", context)


def _start_afresh(request: ClubRequest, restored: restoring.Restored, file: Path) -> HttpResponse:
    if uploads.is_upload(file.name):
        file.unlink(missing_ok=True)
    logout(request)
    messages.success(request, " ".join(report.sentences(restored, with_paths=False)))
    is_open = Club.load().open_to_room
    if request.club.open_to_room and not is_open:
        sentence = _("Phones were switched off in this backup. Switch them on again at the PC.")
        messages.warning(request, sentence)
    for follow in hooks.AFTER_RESTORE:
        follow(request, is_open)
    return redirect("members:sign_in" if has_owner() else secret_path("server:setup"))
