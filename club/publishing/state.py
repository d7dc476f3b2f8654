"""Where the site goes, and how that went. It is a file, so no backup holds the password and no
restore brings back an old address."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.utils.crypto import salted_hmac
from filelock import FileLock
from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from club.backups.files import replacing
from club.base.text import error_message
from club.publishing.troubles import Trouble

PORTS = {"folder": 0, "ftps": 21, "sftp": 22}
SECRET_FOLDER = r"jancho-[0-9a-f]{4}/[0-9a-f]{24}"


def new_secret_folder() -> str:
    """Two deep. The outer one gets a blank page, so that no server lists the inner one."""
    return f"jancho-{secrets.token_hex(2)}/{secrets.token_hex(12)}"


class Destination(BaseModel):
    way: Literal["folder", "ftps", "sftp"]
    folder: str = ""
    host: str = ""
    port: int = 0
    user: str = ""
    password: str = Field(default="", repr=False)
    within: str = ""  # the secret folder, if the site lies in one
    address: str = ""  # of `folder`, on the web

    @property
    def server(self) -> str:
        return f"{self.host}:{self.port}"

    @property
    def account(self) -> tuple[str, str, str]:
        return self.way, self.server, self.user

    @property
    def place(self) -> tuple[str, ...]:
        return *self.account, self.folder, self.within

    @property
    def label(self) -> str:
        folder = self.folder.strip("/") if self.host else self.folder.rstrip("/\\")
        return "/".join(filter(None, (self.host, folder, self.within)))

    @property
    def site_address(self) -> str:
        return self.address and f"{self.address}{self.within}".removesuffix("/") + "/"


class State(BaseModel):
    destination: Destination | None = None
    with_pocket: bool = True
    club: str = ""  # whose names the owner agreed to publish
    secret_folder: str = Field(default_factory=new_secret_folder)
    host_keys: dict[str, str] = {}  # fingerprints, by `Destination.server`
    leaving: list[Destination] = []  # where the site is still to be removed
    has_connected: bool = False  # so the destination may hold files
    is_asked: bool = False  # to send now, and that has not ended yet
    holds: str = ""  # `automatic.version` of what was sent last
    names: str = ""  # `automatic.names_version` at the last try
    tried_at: AwareDatetime | None = None
    took: float = 0  # seconds of processor time
    succeeded_at: AwareDatetime | None = None
    trouble: tuple[str, str, str] | None = None  # `Trouble.facts` of the last try

    @property
    def mark(self) -> str:
        """Changes with the destination, so that a button on an old page can be refused."""
        return salted_hmac(
            "publishing", repr(self.destination and self.destination.place)
        ).hexdigest()

    @property
    def failure(self) -> str:
        return error_message(Trouble(*self.trouble)) if self.trouble else ""


def load() -> State:
    with suppress(FileNotFoundError, ValidationError), _lock():
        return State.model_validate_json(_file().read_bytes())
    return State()


def is_used() -> bool:
    return _file().exists()


@contextmanager
def editing() -> Iterator[State]:
    with _lock():
        yield (state := load())
        with replacing(_file()) as partial:
            partial.write_text(state.model_dump_json(indent=2), encoding="utf-8")


def _lock() -> FileLock:
    """Readers take it too, because Windows can't replace a file that is open."""
    return FileLock(settings.DATA_DIR / "publishing.lock", is_singleton=True)


def _file() -> Path:
    return Path(settings.DATA_DIR, "publishing.json")
