"""How this PC's automatic backups went. It is a file, because a restore must not bring it back."""

from pathlib import Path

from django.conf import settings
from pydantic import AwareDatetime, BaseModel, ValidationError

from club.backups.errors import BackupError
from club.backups.files import replacing
from club.base.text import error_message


class BackupOutcome(BaseModel):
    succeeded_at: AwareDatetime | None = None
    trouble: tuple[str, str, str] | None = None  # `BackupError.facts` of the latest try

    @property
    def failure(self) -> str:
        return error_message(BackupError(*self.trouble)) if self.trouble else ""


class Status(BaseModel):
    newest: str = ""  # the file's name
    holds: str = ""  # `snapshot.last_write` when it was made
    set_aside: str = ""  # the name given to a damaged database, until there is a new backup
    first: BackupOutcome = BackupOutcome()
    second: BackupOutcome = BackupOutcome()

    @property
    def is_damaged(self) -> bool:
        return bool(self.first.trouble and self.first.trouble[0] == "corrupt")


# A full disk also stops the news of it from being written, so the process remembers it.
_unwritten: dict[Path, Status] = {}


def load() -> Status:
    if held := _unwritten.get(_file()):
        return held.model_copy(deep=True)
    try:
        return Status.model_validate_json(_file().read_bytes())
    except (OSError, ValidationError):
        return Status()


def save(status: Status) -> None:
    try:
        with replacing(_file()) as partial:
            partial.write_text(status.model_dump_json(indent=2), encoding="utf-8")
    except OSError:
        _unwritten[_file()] = status
    else:
        _unwritten.pop(_file(), None)


def _file() -> Path:
    return Path(settings.DATA_DIR, "backup-status.json")
