"""The API object, and the one way to add an operation to it."""

from collections.abc import Callable
from functools import wraps
from inspect import getdoc, signature
from typing import Any, TypeVar, cast

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import HttpError, ValidationError
from pydantic import BaseModel, Field

from club.api.v1 import throttle
from club.api.v1.auth import Bearer
from club.api.v1.parsing import (
    MAX_BODY,
    NO_OBJECT,
    ApiRenderer,
    BodyParser,
    Params,
    error_response,
    not_found,
)
from club.members.access import Role
from scoring import Refusal

Handler = TypeVar("Handler", bound=Callable[..., Any])

api = NinjaAPI(
    title="Jancho API",
    version="1",
    description=(
        "Games, members, rules and standings of one club. The club's owner makes a token under "
        "Menu, API tokens; give it to **Authorize** to try an operation here.\n\n"
        "**“Try it out” is no rehearsal.** With a write token it records, corrects and voids games "
        "in the club's real ledger, and adds the example's names as members. "
        "`POST /settle` and a read token change nothing.\n\n"
        f"A body can have {MAX_BODY:,} bytes, and a token {throttle.PER_TOKEN} requests a minute. "
        "Messages follow `Accept-Language` (`ja` or `en`). Answers may gain keys and codes."
    ),
    parser=BodyParser(),
    renderer=ApiRenderer(),
    openapi_url=None,  # `openapi_views` serves it.
)


class Problem(BaseModel):
    code: str = Field(description="Stable, and the same as the commands give.")
    message: str = Field(description="For people. Its wording may change.")


class Error(BaseModel):
    error: Problem


def operation(
    method: str, path: str, role: Role, answer: Any, *, tag: str, statuses: tuple[int, ...] = (200,)
) -> Callable[[Handler], Handler]:
    """Registers an operation. A key that the schema `answer` doesn't declare is never sent."""
    errors = [400, 401, 409, 413, 422, 429, 503]
    errors += [403] * (role > Role.VIEWER) + [404] * ("{" in path)

    def add(handler: Handler) -> Handler:
        return api.api_operation(
            [method],
            path,
            auth=Bearer(role),
            response=dict.fromkeys(statuses, answer) | dict.fromkeys(sorted(errors), Error),
            operation_id=handler.__name__,
            summary=handler.__name__.replace("_", " ").capitalize(),
            description=_described(handler, role),
            tags=[tag],
            by_alias=True,
            exclude_unset=True,
        )(handler if "params" in signature(handler).parameters else _without_params(handler))

    return add


def _described(handler: Callable[..., Any], role: Role) -> str:
    warning = "**“Try it out” writes to the club's real ledger.**\n\n" if role > Role.VIEWER else ""
    return warning + (getdoc(handler) or "")


def _without_params(handler: Handler) -> Handler:
    """Refuses any query string. If ignored, `POST games?key=7` would record at every retry."""

    @wraps(handler)
    def checked(request: HttpRequest, **values: Any) -> Any:
        Params.parse(request.GET.dict())
        return handler(request, **values)

    return cast(Handler, checked)


@api.exception_handler(Refusal)
def _refusal(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return error_response(refusal)


@api.exception_handler(HttpError)
def _unreadable_body(request: HttpRequest, error: HttpError) -> HttpResponse:
    if isinstance(error.__cause__, Refusal):  # Ninja wraps whatever the parser raises.
        return error_response(error.__cause__, 400)
    raise error


@api.exception_handler(ValidationError)
def _validation_error(request: HttpRequest, error: ValidationError) -> HttpResponse:
    """Handles what `Body` doesn't refuse itself: a bad number in the path, or no body."""
    if error.errors[0]["loc"][0] == "path":
        return error_response(not_found())
    return error_response(Refusal("bad_input", NO_OBJECT), 400)
