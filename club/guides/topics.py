"""Which guides there are, which of their parts a club sees, and which pages lead to them.

A topic is a guide's name, or `name#key` for one of its sections.
"""

from django.utils.translation import gettext_lazy, pgettext_lazy

from club.members.models import Club

GUIDES = {
    "staff": gettext_lazy("Staff"),
    "owner": pgettext_lazy("a guide’s reader", "Owner"),
    "organiser": pgettext_lazy("a guide’s reader", "Organiser"),
}

# The club's switch that a topic needs.
SWITCHES = {
    "staff#floor": "has_floor",
    "staff#fees": "has_floor",
    "staff#seating": "has_seating",
    "staff#hands": "keeps_hands",
    "owner#floor": "has_floor",
    "owner#seasons": "has_league",
    "organiser": "has_tournaments",
}

# The routes of the pages that each topic explains.
PAGES = {
    "staff": "members:menu",
    "staff#enter": "ledger:enter",
    "staff#mistakes": "ledger:game ledger:correct ledger:adjustments ledger:add_adjustment",
    "staff#floor": "floor:floor",
    "staff#fees": "exports:daily_report",
    "staff#seating": "seating:show seating:draw seating:change",
    "staff#hands": "table:games table:start",
    "staff#sent": "ledger:approve",
    "staff#day": "ledger:today ledger:day ledger:day_by_person ledger:evenings ledger:evening",
    "staff#pocket": "pocket:receive",
    "staff#standings": "league:standings league:certificates",
    "owner#rules": "rulebook:list rulebook:add rulebook:show rulebook:edit",
    "owner#phones": "server:connect members:viewing publishing:settings ledger:entry_link",
    "owner#members": "members:list members:add members:edit members:groups imports:roster",
    "owner#accounts": "members:accounts members:add_account members:account members:share",
    "owner#import": "imports:import imports:past",
    "owner#settings": "members:settings members:look league:awards league:ladder",
    "owner#floor": "floor:tables ledger:rates",
    "owner#seasons": "seasons:list seasons:add seasons:manage",
    "owner#month": "ledger:months ledger:month",
    "owner#backups": "backups:backups",
    "owner#handover": "server:handover",
    "organiser": "tournaments:list tournaments:home",
    "organiser#make": "tournaments:add tournaments:edit",
    "organiser#entrants": "tournaments:entrants tournaments:add_entrants "
    "tournaments:paste_entrants tournaments:check_in",
    "organiser#draw": "tournaments:draw tournaments:plan tournaments:round",
    "organiser#hall": "tournaments:clock",
    "organiser#results": "tournaments:enter",
    "organiser#changes": "tournaments:entrant tournaments:refit tournaments:penalties",
    "organiser#final": "tournaments:cut",
    "organiser#reveal": "tournaments:reveal",
    "organiser#finish": "tournaments:finish tournaments:prizes",
}
TOPIC_OF = {route: topic for topic, routes in PAGES.items() for route in routes.split()}


def is_used(topic: str, club: Club) -> bool:
    switches = (SWITCHES.get(each) for each in (topic, topic.partition("#")[0]))
    return all(getattr(club, switch) for switch in switches if switch)
