"""The least role that each route needs. A new route needs a line here."""

from django.urls import URLResolver, get_resolver, reverse

ROLES = {
    "display": "anyone",
    "home": "viewer",
    "language": "anyone",
    "league:me": "viewer",
    "league:member": "viewer",
    "league:standings": "viewer",
    "ledger:approve": "staff",
    "ledger:correct": "staff",
    "ledger:day": "staff",
    "ledger:enter": "staff",
    "ledger:entry_link": "owner",
    "ledger:game": "staff",
    "ledger:pick": "staff",
    "ledger:submit": "anyone",
    "ledger:submit_pick": "anyone",
    "ledger:today": "staff",
    "members:account": "owner",
    "members:accounts": "owner",
    "members:add": "staff",
    "members:add_account": "owner",
    "members:edit": "staff",
    "members:list": "staff",
    "members:menu": "staff",
    "members:password": "staff",
    "members:replace_link": "owner",
    "members:settings": "owner",
    "members:share": "owner",
    "members:sign_in": "anyone",
    "members:sign_out": "anyone",
    "members:tap": "anyone",
    "members:unlock": "anyone",
    "members:viewer_link": "anyone",
    "members:viewing": "owner",
    "office:add_adjustment": "staff",
    "office:adjustment": "staff",
    "office:adjustments": "staff",
    "office:erase": "owner",
    "office:log": "staff",
    "office:merge": "owner",
    "office:month": "staff",
    "office:resettle": "owner",
    "office:undo_resettling": "owner",
    "office:unmerge": "owner",
    "rulebook:add": "owner",
    "rulebook:copy": "owner",
    "rulebook:default": "owner",
    "rulebook:download": "staff",
    "rulebook:edit": "owner",
    "rulebook:example": "owner",
    "rulebook:from_file": "owner",
    "rulebook:from_preset": "owner",
    "rulebook:list": "staff",
    "rulebook:resume": "owner",
    "rulebook:retire": "owner",
    "rulebook:show": "staff",
    "rulebook:upload": "owner",
    "server:back_up_now": "owner",
    "server:backups": "owner",
    "server:check": "owner",
    "server:connect": "staff",
    "server:demo": "anyone",
    "server:download_backup": "owner",
    "server:entry_poster": "owner",
    "server:phones": "owner",
    "server:poster": "staff",
    "server:restore": "owner",
    "server:second_folder": "owner",
    "server:setup": "anyone",
    "server:setup_restore": "anyone",
    "sheets:import": "owner",
    "sheets:import_progress": "owner",
    "sheets:months": "staff",
    "sheets:undo_import": "owner",
    "sheets:workbook": "staff",
}


def routes(resolver=None, prefix=""):
    """The name and the pattern of everything in the URLconf."""
    for each in (resolver or get_resolver()).url_patterns:
        if isinstance(each, URLResolver):
            yield from routes(each, f"{prefix}{each.namespace}:" if each.namespace else prefix)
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
