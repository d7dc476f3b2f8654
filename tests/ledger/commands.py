import io
import json
from unittest import mock

from django.core.management import CommandError, call_command


def run_lines(command, *lines, args=()):
    """The answers, and whether the command failed. A line is a dict, or raw bytes."""
    raw = [x if isinstance(x, bytes) else json.dumps(x).encode() + b"\n" for x in lines]
    out = io.StringIO()
    failed = False
    with mock.patch("sys.stdin", io.TextIOWrapper(io.BytesIO(b"".join(raw)))):
        try:
            call_command(command, *args, stdout=out)
        except CommandError:
            failed = True
    return [json.loads(line) for line in out.getvalue().splitlines()], failed
