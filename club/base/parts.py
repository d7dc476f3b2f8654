"""How an app hears from those above it, which it may not import."""

from functools import cache
from importlib import import_module
from types import ModuleType

from django.apps import AppConfig, apps
from django.conf import settings
from django.utils.module_loading import module_has_submodule


def _our_apps() -> list[AppConfig]:
    return [app for app in apps.get_app_configs() if app.name.startswith("club.")]


@cache
def modules_named(name: str) -> list[ModuleType]:
    """Each app's module of this name, lowest app first."""
    having = (app for app in _our_apps() if module_has_submodule(app.module, name))
    return [import_module(f"{app.name}.{name}") for app in having]


@cache
def slot_templates(slot: str) -> list[str]:
    """What the apps add at one place in a page: each `APP/slots/SLOT.html`."""
    names = (f"{app.label}/slots/{slot}.html" for app in _our_apps())
    return [name for name in names if (settings.ASSETS_DIR / "templates" / name).is_file()]
