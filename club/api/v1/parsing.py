"""From bytes to checked values, and from refusals to statuses."""

from typing import Annotated, Any, Self

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_noop
from ninja.parser import Parser
from ninja.renderers import JSONRenderer
from pydantic import Field, ModelWrapValidatorHandler, ValidationInfo, model_validator

from club.base.errors import json_error
from club.base.text import error_message
from club.ledger.json_input import JsonErrorMessages, given_twice, read_object
from scoring import Refusal
from scoring.game import NullMeansAbsent

MAX_BODY = 65_536
MAX_ID = 2**53 - 1  # the last whole number that JavaScript keeps exact
Id = Annotated[int, Field(ge=1, le=MAX_ID)]
NO_OBJECT = gettext_noop("Send a JSON object as the body.")
_SENTENCES = JsonErrorMessages(
    not_utf8=gettext_noop("The body is not UTF-8 text."),
    not_json=gettext_noop("The body is not valid JSON: %(detail)s."),
    not_an_object=NO_OBJECT,
)

# Any other refusal is about what was sent, and gets 422.
_STATUSES = {
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "key_conflict": 409,
    "month_closed": 409,
    "round_conflict": 409,
    "finished": 409,
    "restored": 409,
    "stale": 409,
    "too_big": 413,
    "too_soon": 429,
    "not_saved": 503,
}


class Body(NullMeansAbsent):
    """Refused in the sentences that the commands use, and not in pydantic's."""

    @model_validator(mode="wrap")
    @classmethod
    def _as_commands_read_it(
        cls, data: object, validate: ModelWrapValidatorHandler[Self], info: ValidationInfo
    ) -> Self:
        if not info.context:  # Only ninja passes one, so this is the call from `parse`.
            return validate(data)
        return cls.parse(cls.sent(data, info.context["request"]))

    @staticmethod
    def sent(data: object, request: HttpRequest) -> object:
        return data


class Params(Body):
    @staticmethod
    def sent(data: object, request: HttpRequest) -> object:
        """All of them: ninja would drop a misspelt one, and answer another question."""
        for name, values in request.GET.lists():
            if len(values) > 1:
                raise given_twice(name)
        return request.GET.dict()


class BodyParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        return read_object(request.body.decode(errors="surrogateescape"), _SENTENCES)


class ApiRenderer(JSONRenderer):
    json_dumps_params = {"ensure_ascii": False}


def check_size(request: HttpRequest) -> None:
    """By the declared length, which is all that Django would read."""
    length = request.headers.get("Content-Length", "")
    if length.isdecimal() and (len(length) > 20 or int(length) > MAX_BODY):
        sentence = gettext_noop("A request's body can have at most %(limit)s bytes.")
        raise Refusal("too_big", sentence, limit=f"{MAX_BODY:,}")


def not_found() -> Refusal:
    return Refusal("not_found", gettext_noop("Nothing has that number."))


def error_response(refusal: Refusal, status: int = 422) -> HttpResponse:
    response = json_error(_STATUSES.get(refusal.code, status), refusal.code, error_message(refusal))
    if refusal.code == "unauthorized":
        response["WWW-Authenticate"] = "Bearer"
    if refusal.code == "too_soon":
        response["Retry-After"] = str(refusal.values["wait"])
    return response
