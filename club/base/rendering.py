"""Django's templates, with a context that is freed as soon as its page is made.

Django's own refers to itself, so it waits for the garbage collector. In a large club each one
holds megabytes of rankings that a save has since replaced.
"""

from typing import Any

from django.http import HttpRequest
from django.template.backends import django as backend
from django.template.context import make_context
from django.utils.safestring import SafeString

from club.base.pacing import let_saves_pass


class _Template(backend.Template):
    def render(self, context: Any = None, request: HttpRequest | None = None) -> SafeString:
        let_saves_pass()
        made = make_context(context, request)
        try:
            return self.template.render(made)
        finally:
            made.dicts.clear()


class Templates(backend.DjangoTemplates):
    def get_template(self, template_name: str) -> _Template:
        return _Template(super().get_template(template_name).template, self)
