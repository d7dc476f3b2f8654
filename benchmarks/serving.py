"""Jancho as a process of its own, and a phone that talks to it over loopback."""

import gzip
import os
import re
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

from timing import MANAGE

_OPTIONS = ("--host", "127.0.0.1", "--port", "0", "--no-browser")


class Server(NamedTuple):
    pid: int
    port: int
    first_page: str

    def peak_megabytes(self) -> int:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) // 1024


def environment(data: Path, url: str = "") -> dict[str, str]:
    return os.environ | {"JANCHO_DATA": str(data), "DATABASE_URL": url, "LC_ALL": "C.UTF-8"}


@contextmanager
def serving(
    data: Path, url: str = "", command: Sequence[str] = (*MANAGE, "serve")
) -> Iterator[Server]:
    with subprocess.Popen(
        [*command, *_OPTIONS],
        env=environment(data, url),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
    ) as process:
        try:
            greeting = ""
            while "press Ctrl-C" not in greeting:
                if not (line := process.stdout and process.stdout.readline()):
                    raise RuntimeError(f"The server stopped after saying: {greeting}")
                greeting += line
            link = urlsplit(re.findall(r"http://127\.0\.0\.1\S+", greeting)[-1])
            yield Server(process.pid, link.port or 0, f"{link.path or '/'}?{link.query}")
        finally:
            process.terminate()


class Phone:
    """It keeps its connection open and its cookies, follows redirects, and raises on an error."""

    def __init__(self, server: Server) -> None:
        self.connection = HTTPConnection("127.0.0.1", server.port, timeout=60)
        self.cookies = SimpleCookie()
        self.received = 0  # bytes of bodies, as they were sent

    def get(self, address: str, **headers: str) -> str:
        return self._ask("GET", address, None, headers)

    def post(self, address: str, fields: Mapping[str, object], **headers: str) -> str:
        headers |= {
            "Content-Type": "application/x-www-form-urlencoded",
            "X-CSRFToken": self.cookies["jancho_csrf"].value,
        }
        return self._ask("POST", address, urlencode(fields, doseq=True).encode(), headers)

    def _ask(self, method: str, address: str, body: bytes | None, headers: dict[str, str]) -> str:
        cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())
        usual = {"Accept-Encoding": "gzip", "Accept-Language": "ja", "Cookie": cookies}
        self.connection.request(method, address, body, usual | headers)
        answer = self.connection.getresponse()
        content = answer.read()
        self.received += len(content)
        for cookie in answer.headers.get_all("Set-Cookie", ()):
            self.cookies.load(cookie)
        if answer.status >= 400:
            raise RuntimeError(f"{method} {address} was answered with {answer.status}.")
        if onward := answer.headers["Location"]:
            return self.get(onward)
        is_packed = answer.headers["Content-Encoding"] == "gzip"
        return (gzip.decompress(content) if is_packed else content).decode()
