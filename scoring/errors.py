"""The one exception for input that can't be taken."""

from collections.abc import Callable


def translatable(text: str) -> str:
    """Mark text for the message catalogue. Whoever shows it translates it."""
    return text


class Refusal(Exception):
    """A stable code, a sentence that names the cause, and the key at fault if there is one."""

    def __init__(self, code: str, template: str, *, field: str = "", **values: object) -> None:
        super().__init__(code, template)
        self.code = code
        self.template = template
        self.field = field
        self.values = values

    def worded(self, translate: Callable[[str], str]) -> str:
        return translate(self.template) % {"field": self.field, **self.values}

    def __str__(self) -> str:
        return self.worded(translatable)
