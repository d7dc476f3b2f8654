"""The least role that each route needs. A new route needs a line here, or in apps/."""

from importlib import import_module
from pathlib import Path

from django.urls import URLResolver, get_resolver, reverse

APPS = [
    import_module(f"tests.access.apps.{file.stem}")
    for file in sorted(Path(__file__).with_name("apps").glob("*.py"))
]
ROLES = {name: role for app in APPS for name, role in app.ROLES.items()} | {
    "display": "anyone",
    "home": "viewer",
    "language": "anyone",
    "ledger:approve": "staff",
    "ledger:correct": "staff",
    "ledger:day": "staff",
    "ledger:day_by_person": "staff",
    "ledger:evening": "staff",
    "ledger:evenings": "staff",
    "ledger:blank_sheet": "staff",
    "ledger:enter": "staff",
    "ledger:entry_link": "owner",
    "ledger:game": "staff",
    "ledger:submit": "anyone",
    "ledger:submit_pick": "anyone",
    "ledger:today": "staff",
    "members:account": "owner",
    "members:accounts": "owner",
    "members:add": "staff",
    "members:add_player": "staff",
    "members:search": "viewer",
    "members:add_account": "owner",
    "members:edit": "staff",
    "members:list": "staff",
    "members:remove_alias": "staff",
    "members:logo": "anyone",
    "members:look": "owner",
    "members:menu": "staff",
    "members:notice": "staff",
    "league:front": "viewer",
    "publishing:act": "owner",
    "publishing:settings": "owner",
    "publishing:status": "owner",
    "publishing:try": "owner",
    "server:handover": "owner",
    "members:password": "staff",
    "members:replace_link": "owner",
    "members:screen_code": "anyone",
    "members:settings": "owner",
    "members:share": "owner",
    "members:sign_in": "anyone",
    "members:sign_out": "anyone",
    "members:tap": "anyone",
    "members:unlock": "anyone",
    "members:viewer_link": "anyone",
    "members:viewing": "owner",
    "ledger:add_adjustment": "staff",
    "ledger:adjustment": "staff",
    "ledger:adjustments": "staff",
    "ledger:erase": "owner",
    "auditlog:log": "staff",
    "ledger:merge": "owner",
    "ledger:month": "staff",
    "ledger:month_terms": "owner",
    "ledger:resettle": "owner",
    "ledger:undo_resettling": "owner",
    "ledger:unmerge": "owner",
    "backups:back_up_now": "owner",
    "backups:backups": "owner",
    "backups:check": "owner",
    "backups:clock": "staff",
    "server:connect": "staff",
    "server:demo": "anyone",
    "backups:download_backup": "owner",
    "server:entry_poster": "owner",
    "server:keep_port": "owner",
    "server:lost_password": "anyone",
    "server:new_password": "anyone",
    "server:phones": "owner",
    "server:poster": "staff",
    "backups:restore": "owner",
    "backups:second_folder": "owner",
    "server:setup": "anyone",
    "backups:setup_restore": "anyone",
    "imports:import": "owner",
    "imports:progress": "owner",
    "ledger:months": "staff",
    "exports:period_workbook": "viewer",
    "exports:picture": "viewer",
    "exports:poster": "viewer",
    "imports:undo": "owner",
    "exports:workbook": "staff",
}


def routes(*, of_api=False):
    """The pages, or else the routes that go by tokens. Each route is one or the other."""
    return [each for each in _all() if hasattr(each[1].callback, "checks_tokens") == of_api]


def _all(resolver=None, prefix=""):
    """The name and the pattern of everything in the URLconf."""
    for each in (resolver or get_resolver()).url_patterns:
        if isinstance(each, URLResolver):
            yield from _all(each, f"{prefix}{each.namespace}:" if each.namespace else prefix)
        else:
            yield f"{prefix}{each.name}", each


def addresses(samples):
    """A sample is looked up under the route's name, then its app's, then its parameter's."""
    for name, route in routes():
        app = name.partition(":")[0]
        values = {
            key: samples.get(f"{name} {key}") or samples.get(f"{app} {key}") or samples[key]
            for key in route.pattern.converters
        }
        yield name, reverse(name, kwargs=values)
