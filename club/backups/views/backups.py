"""The owner's page of backups."""

import shutil
import tempfile

from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from club.backups import automatic, second_folder, status
from club.backups.errors import as_backup_error
from club.backups.files import scratch, scratch_file
from club.backups.forms import BackupUploadForm, FolderForm
from club.backups.snapshot import write_backup
from club.backups.views.restore import offer, take_upload
from club.base.downloads import words_for_file_name
from club.base.text import error_message
from club.members.access import ClubRequest, Role, allow
from club.members.form_guards import once_without_write_lock, own_guards
from scoring import Refusal


@allow(Role.OWNER)
@once_without_write_lock
def backups(request: ClubRequest) -> HttpResponse:
    upload = BackupUploadForm()
    if request.method == "POST":
        upload = BackupUploadForm(request.POST, request.FILES)
        if name := take_upload(upload):
            return redirect(reverse("backups:restore", query={"file": name}))
    return _page(request, upload, FolderForm())


@allow(Role.OWNER)
@own_guards
@require_POST
def back_up_now(request: ClubRequest) -> HttpResponse:
    if not automatic.catch_up().first.trouble:
        messages.success(request, _("The newest backup holds everything entered so far."))
    return redirect("backups:backups")


@allow(Role.OWNER)
@require_safe
def download(request: ClubRequest) -> HttpResponseBase:
    try:
        with as_backup_error(settings.DATA_DIR), scratch_file() as file:
            write_backup(file)
            # Windows can't delete an open file, but this kind goes when the response closes it.
            stream = tempfile.TemporaryFile(dir=scratch())  # noqa: SIM115
            with file.open("rb") as backup:
                shutil.copyfileobj(backup, stream)
    except Refusal as refusal:
        messages.error(request, error_message(refusal))
        return redirect("backups:backups")
    stream.seek(0)
    words = ["jancho", words_for_file_name(request.club.name), f"{timezone.localtime():%F-%H%M}"]
    return FileResponse(
        stream,
        as_attachment=True,
        filename="-".join(filter(None, words)) + ".sqlite3",
        content_type="application/vnd.sqlite3",
    )


@allow(Role.OWNER)
@once_without_write_lock
@require_POST
def set_second_folder(request: ClubRequest) -> HttpResponse:
    form = FolderForm(request.POST)
    if "stop" in request.POST:
        form.fields["folder"].required = False
    if not form.is_valid():
        return _page(request, BackupUploadForm(), form)
    try:
        if "stop" in request.POST:
            second_folder.forget()
        else:
            second_folder.choose(form.cleaned_data["folder"])
            automatic.catch_up()
    except Refusal as refusal:
        form.add_error("folder", error_message(refusal))
        return _page(request, BackupUploadForm(), form)
    return redirect("backups:backups")


def _page(request: ClubRequest, upload: BackupUploadForm, folder: FolderForm) -> HttpResponse:
    context = offer(upload) | {
        "status": status.load(),
        "second": second_folder.chosen(),
        "is_decided": second_folder.is_decided(),
        "folder_form": folder,
        "suggestions": second_folder.suggestions(),
        "look_at": reverse("backups:restore") + "?",
        "is_backups_page": True,
    }
    return render(request, "backups/backups.html", context)
