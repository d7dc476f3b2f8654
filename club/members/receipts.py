"""The answers that forms were given, kept so that a form sent again gets the same one."""

import hashlib
import json
from datetime import timedelta
from typing import cast

from django.contrib import messages
from django.contrib.messages.storage.base import BaseStorage, Message
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from club.base import edit_form
from club.members import stale
from club.members.models import Receipt

KEPT_FOR = timedelta(days=30)
_SAME_ATTEMPT = timedelta(seconds=10)
_TOKENS = ("first_token", "csrfmiddlewaretoken")
_NOT_TYPED = (*_TOKENS, edit_form.SEEN, stale.SEEN)
_ONWARD = ("Location", "HX-Redirect")


def form_key(request: HttpRequest, purpose: str = "receipt") -> str:
    """Returns a key that is equal only for the same values from the same rendering of a page.

    Django masks the CSRF token afresh for each page, so that tells showings apart. A page that
    Back has fetched again adds its first token: see sending.js. With no token, which only a test
    can get through, the key is empty.
    """
    tokens = [*map(request.POST.get, _TOKENS), request.headers.get("X-CSRFToken")]
    token = next(filter(None, tokens), None)
    if not token:
        return ""
    files = hashlib.sha256()
    for _name, uploads in request.FILES.lists():
        for upload in uploads:
            for chunk in upload.chunks():
                files.update(chunk)
            upload.seek(0)
    values = sorted(each for each in request.POST.lists() if each[0] not in _NOT_TYPED)
    sent = [token, request.get_full_path(), values, files.hexdigest()]
    return salted_hmac(purpose, json.dumps(sent), algorithm="sha256").hexdigest()


def keep(key: str, response: HttpResponse, said: list[Message]) -> None:
    """Stores a redirect or JSON response. A refusal is not stored, so that it can be retried."""
    headers = {name: response[name] for name in (*_ONWARD, "Content-Type") if name in response}
    is_json = headers.get("Content-Type", "").startswith("application/json")
    is_refusal = response.status_code >= 400 or any(each.level >= messages.ERROR for each in said)
    if not key or is_refusal or not (is_json or headers.keys() & _ONWARD):
        return
    Receipt.objects.filter(at__lt=timezone.now() - KEPT_FOR).delete()
    Receipt.objects.create(
        key=key,
        status=response.status_code,
        headers=headers,
        body=response.text,
        messages=[(each.level, str(each.message)) for each in said],
    )


def replay(request: HttpRequest, key: str) -> HttpResponse | None:
    """Returns the stored response for this key, or None if the form is new."""
    receipt = Receipt.objects.filter(key=key).first()
    if receipt is None:
        return None
    said = [Message(level, text) for level, text in receipt.messages]
    location = receipt.headers.get("Location")
    if location and timezone.now() - receipt.at > _SAME_ATTEMPT:
        note = _("This form had already been sent, so it was not done a second time.")
        said.append(Message(messages.INFO, note))
    waiting = waiting_messages(request)  # The first answer's cookie may have arrived.
    for each in said:
        if each not in waiting:
            messages.add_message(request, each.level, each.message)
    if location:
        return HttpResponseRedirect(location)
    return HttpResponse(receipt.body, status=receipt.status, headers=receipt.headers)


def waiting_messages(request: HttpRequest) -> list[Message]:
    """Returns the messages that no page has shown yet, and leaves them in the queue."""
    queue = cast(BaseStorage, messages.get_messages(request))
    if queue.used:
        return []
    waiting = list(queue)
    queue.used = False
    return waiting


def forget_wording() -> None:
    """Blanks the stored texts, which may name an erased person. The forms still count as sent."""
    Receipt.objects.update(body="", messages=[])
