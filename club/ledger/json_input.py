"""JSON that a program sends, whether as a command's line or as a request's body."""

import json
from typing import Annotated, Any, NamedTuple

from django.utils.translation import gettext_noop
from pydantic import BeforeValidator, Field

from scoring import Refusal, Rules

# Scripts often use a row number or a message id as the key.
Key = Annotated[
    str, Field(min_length=1), BeforeValidator(lambda key: str(key) if type(key) is int else key)
]


class JsonErrorMessages(NamedTuple):
    """Messages for `read_object`, from the caller, which knows if it reads a line or a body."""

    not_utf8: str
    not_json: str  # with %(detail)s
    not_an_object: str


def read_object(text: str, sentences: JsonErrorMessages) -> dict[str, Any]:
    """Parses one JSON object. `text` must have been decoded with `surrogateescape`."""
    if any(letter == "\0" or "\udc80" <= letter <= "\udcff" for letter in text):
        raise Refusal("bad_input", sentences.not_utf8)
    try:
        found = json.loads(text.lstrip("\ufeff").strip(), object_pairs_hook=_without_repeats)
    except (ValueError, RecursionError) as error:
        raise Refusal("bad_input", sentences.not_json, detail=error) from None
    if not isinstance(found, dict):
        raise Refusal("bad_input", sentences.not_an_object)
    return found


def inline_rules(value: object) -> Rules | None:
    """Parses a "rules" value that holds a rule file's keys and not a name."""
    if value is None:
        return None
    if not isinstance(value, dict):
        sentence = gettext_noop("“rules” must be a name, or the keys of a rule file.")
        raise Refusal("bad_input", sentence, field="rules")
    return Rules.parse(value)


def given_twice(key: str) -> Refusal:
    return Refusal("bad_input", gettext_noop("“%(field)s” is given twice."), field=key[:80])


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise given_twice(key)
        found[key] = value
    return found
