from pathlib import Path

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from club.base.edit_form import EditForm
from club.base.forms import Form
from club.server.backups import second_folder
from club.server.listener import MAX_BODY

MEGABYTE = 1024 * 1024
# The server drops a larger request before any page sees it, and the form itself takes some room.
MAX_UPLOAD_MB = MAX_BODY // MEGABYTE - 2
_TOO_LARGE = format_lazy(
    _("This file is over {limit} MB. Copy it into the backups folder, then reload this page."),
    limit=MAX_UPLOAD_MB,
)


class UploadForm(Form):
    file = forms.FileField(
        label=_("Backup file"),
        allow_empty_file=True,  # It is refused later, by name.
        widget=forms.FileInput(
            attrs={"data-limit": MAX_UPLOAD_MB * MEGABYTE, "data-too-large": _TOO_LARGE}
        ),
    )

    def clean_file(self) -> "UploadedFile[bytes]":
        file: UploadedFile[bytes] = self.cleaned_data["file"]
        if (file.size or 0) > MAX_UPLOAD_MB * MEGABYTE:
            raise forms.ValidationError(_TOO_LARGE)
        return file


class FolderForm(EditForm):
    chosen = forms.CharField(
        label=_("Folder on the PC that runs Jancho"),
        initial=second_folder.chosen,
        disabled=True,
        required=False,
        widget=forms.HiddenInput,
    )
    folder = forms.CharField(
        label=_("Folder on the PC that runs Jancho"),
        help_text=_(
            "Such as E:\\ or /Volumes/USB. You can copy it from the file manager's address bar."
        ),
        max_length=200,
        widget=forms.TextInput(attrs={"autocomplete": "off", "spellcheck": "false"}),
    )

    def clean_folder(self) -> Path:
        # Windows' “Copy as path” adds quotes, and a drive alone means its current folder.
        typed: str = self.cleaned_data["folder"].strip('"')
        return Path(typed + "\\" if typed.endswith(":") else typed)
