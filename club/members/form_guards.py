"""Decorators that make a resent form harmless. A view with none of them takes no POST."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import wraps
from typing import Any, TypeVar, cast

from django.contrib.messages.storage import default_storage
from django.contrib.messages.storage.base import Message
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from club.base.database import named_lock
from club.members import receipts
from club.members.changes import failing_writes, write_transaction
from scoring import Refusal

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


def once(view: View) -> View:
    """Runs a POST under the write lock, and gives the same form sent again its first answer.

    A good answer is a redirect or JSON. A script that may send equal values from one page on
    purpose adds a random field, which it keeps when it retries.
    """

    @wraps(view)
    def guarded(request: Any, **arguments: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, **arguments)
        key = receipts.form_key(request)
        try:
            with write_transaction() as request.club:
                if answer := receipts.replay(request, key):
                    return answer
                response, said = _run(view, request, arguments)
                receipts.keep(key, response, said)
                return response
        except Refusal as refusal:
            if refusal.code != "not_saved":
                raise
            # Nothing was kept. The view says so in its own way, beside what was typed.
            request._messages = default_storage(request)  # drops its success message
            with failing_writes(refusal):
                return view(request, **arguments)

    vars(guarded)["form_guard"] = "once"
    return cast(View, guarded)


def once_without_write_lock(view: View) -> View:
    """`once`, for work that must not hold up games, or that replaces the database."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, **arguments)
        key = receipts.form_key(request)
        with _one_at_a_time(guarded):
            with suppress(DatabaseError):  # Damage may be the very reason for restoring.
                if answer := receipts.replay(request, key):
                    return answer
            response, said = _run(view, request, arguments)
            with suppress(DatabaseError):  # The work is done, whether or not it can be noted.
                receipts.keep(key, response, said)
            return response

    vars(guarded).update(form_guard="once", lock_name=f"{view.__module__}.{view.__name__}")
    return cast(View, guarded)


def own_guards(view: View) -> View:
    """For a view that makes resent and stale forms harmless itself, or changes no club data."""

    @wraps(view)
    def unguarded(*args: Any, **arguments: Any) -> HttpResponseBase:
        return view(*args, **arguments)

    vars(unguarded)["form_guard"] = "own"
    return cast(View, unguarded)


def earlier_redirect(request: HttpRequest, view: View) -> HttpResponse | None:
    """Repeats the redirect of a resent form that signed its sender out, as a restore does."""
    if request.method != "POST" or getattr(view, "form_guard", None) != "once":
        return None
    with _one_at_a_time(view):
        answer = receipts.replay(request, receipts.form_key(request))
    return answer if answer and "Location" in answer else None


def _run(
    view: View, request: HttpRequest, arguments: dict[str, Any]
) -> tuple[HttpResponse, list[Message]]:
    """Calls the view. Returns its response and the messages that it added."""
    before = receipts.waiting_messages(request)
    response = cast(HttpResponse, view(request, **arguments))
    return response, receipts.waiting_messages(request)[len(before) :]


def _one_at_a_time(view: View) -> AbstractContextManager[None]:
    name = getattr(view, "lock_name", None)
    return named_lock(name) if name else nullcontext()
