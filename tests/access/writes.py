"""How each route that takes a POST is used. A new one needs a line here: see test_writes.py."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date

from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import QueryDict
from django.utils.html import format_html_join

from club.base.dates import Month
from club.floor.services.setup import set_tables
from club.imports.forms import ImportForm
from club.league.awards.lists import set_awards
from club.league.grades.ladders import save_ladder, usual_ladder
from club.league.models import Award
from club.league.periods import Period
from club.ledger import merging, month_close, rule_sets, services, submissions
from club.ledger.evenings import save_evening
from club.ledger.fees.rates import set_rates
from club.ledger.models import Game, Result, RuleSet
from club.members import accounts, changes, roster, viewers
from club.members.console_links import password_path, secret_path
from club.members.models import Account, Club, Member
from club.rulebook.services import write_notes
from club.seasons import assignments, finishing, substitutes, teams
from club.seasons import awards as season_awards
from club.seasons import services as seasons_services
from club.seasons.models import Competition, Round, TableAssignment, Team
from club.seating import services as seating_services
from club.seating.selectors import schedule_on
from club.tournaments.services.settings import save_tournament
from scoring import preset, write_rules
from tests.access.apps import table, tournament_results, tournaments_hall
from tests.access.apps import tournament_organising as organising
from tests.cast import PASSWORD
from tests.pages import OpenForm, open_form
from tests.pocket.phone import message, phone_game
from tests.server.answers import ANSWERS

APRIL, DAY = Month(2026, 4), date(2026, 4, 10)
NEW_PASSWORD = "another long password"

# Those marked `own_guards`, and what makes each safe.
OWN_GUARDS = {
    "a game's key, and `seen`": "ledger:enter ledger:day ledger:correct ledger:submit "
    "tournaments:enter tournaments:send floor:floor",
    "the scorecard's turn, tried in tests/table": " ".join(
        name for name in table.ROLES if not name.endswith(("code", "join"))
    ),
    "only this device's cookies change": "language display league:me members:sign_in "
    "members:sign_out members:tap members:unlock members:screen_code",
    "a backup is made only if something has changed": "backups:back_up_now",
    "a yes counts only for the date that it names": "backups:clock",
    "a game's id and version, tried in tests/pocket": "pocket:send pocket:players_send",
    "it names the state that it wants": "tournaments:arrivals",
    "nothing is saved": "publishing:try rulebook:example rulebook:upload server:lost_password",
    "it keeps the port that is in use": "server:keep_port",
}
# A script sends it, so tests/members/test_picker.py tries it. It only adds a member.
FETCHED = {"members:add_player"}
FETCHED |= {"floor:tap"}  # tests/floor/test_seats.py
# They need committed data, so tests/backups/test_forms.py tries them. Publishing writes to a
# file, and tests/publishing/test_settings.py tries it.
BACKUPS = {
    "backups:backups",
    "backups:restore",
    "backups:second_folder",
    "backups:setup_restore",
    "publishing:act",
    "publishing:settings",
}


def the_same_elsewhere():
    """For what can only ever be done once, so that no later change is left to undo."""


@dataclass
class Use:
    """`page` is a route's name, or a function of the browser and the addresses that opens a page.

    `meanwhile` is a change by someone else that the form would undo. Only a form that does
    nothing but add rows can do without one.
    """

    button: str
    typed: dict = field(default_factory=dict)
    meanwhile: Callable | None = None
    page: str | Callable | None = None
    before: Callable | None = None


def member(number=0):
    return Member.objects.filter(name__contains="NAME").order_by("pk")[number]


def account():
    return Account.objects.get(username="ACCOUNT")


def rules():
    return RuleSet.objects.get(name="RULES")


def game():
    return Game.objects.earliest("pk").pk


def season():
    return Competition.objects.get(name="SEASON")


def settings(**values):
    return lambda: changes.change_settings(None, **values)


def texts(**values):
    return lambda: changes.change_texts("club.notice_written", None, **values)


def other_awards():
    club = Club.load()
    set_awards(
        Period.year_holding(club.today(), club), [Award(kind="highest", name="Theirs")], None
    )


def other_season_awards(of=season):
    season_awards.set_awards(of(), [Award(kind="highest", name="Theirs")], None)


def other_rates(day_rate=2000):
    set_rates(DAY, {(None, None): day_rate}, None)


def rename_member():
    roster.change_member(member(), None, name="NAME of another")


def close_month():
    month_close.close_month(APRIL, None)


def close_and_reopen():
    close_month()
    month_close.reopen_month(APRIL, None, "to correct a game")


def void_and_reinstate():
    services.set_void(game(), True, 1, None)
    services.set_void(game(), False, 2, None)


def merge_anew():
    merging.unmerge(member(4), None)
    merging.merge(member(4), member(1), None)


def another_default():
    rule_sets.make_default(rule_sets.add_rule_set(preset("wrc"), None, name="OTHER"), None)


def third_default():
    rule_sets.make_default(rule_sets.add_rule_set(preset("ema"), None, name="THIRD"), None)


def retire():
    another_default()
    rule_sets.set_retired(rules(), True, None)


def toggle_twice():
    for is_retired in (not rules().is_retired, rules().is_retired):
        rule_sets.set_retired(rules(), is_retired, None)


def new_version():
    rule_sets.add_version(rules(), preset("wrc").changed(name="RULES"), DAY, None)


def reopen_season():
    finishing.reopen(season(), None, "to change it")


def finish_anew():
    reopen_season()
    finishing.finish(season(), None)


def change_season():
    changed = season()
    changed.min_games = 5
    seasons_services.save_season(changed, None)


def drop_a_player():
    team = Team.objects.get()
    teams.save_team(team, list(team.roster.all())[:1], None)


def another_absentee():
    substitutes.mark_substitute(game(), member(1), roster.add_member("ABSENT", None), None)


def draw_again():
    seating_services.redraw(schedule := schedule_on(DAY), schedule.present, 2, None)


def drop_a_table():
    assignments.set_outcome(TableAssignment.objects.earliest("pk"), None, None, is_dropped=True)


def add_a_round():
    seating_services.draw_more(
        schedule := schedule_on(DAY), schedule.present, Round(rule_set=rules()), 1, None
    )


def uploaded_rules(client, at):
    file = SimpleUploadedFile("rules.toml", write_rules(preset("wrc")).encode())
    return client.post(at["rulebook:upload"], {"file": file})


def planned_version(client, at):
    if rules().versions.count() == 1:
        rule_sets.add_version(rules(), preset("club").changed(name="RULES"), date(2099, 1, 1), None)
    return client.get(f"{at['rulebook:list']}{rules().pk}/v2/")


def merge_preview(client, at):
    return client.get(at["ledger:merge"], {"into": member(5).pk})


def resettling(client, at):
    if rules().versions.count() == 1:
        rule_sets.add_version(rules(), preset("club").changed(name="RULES", fee=1), DAY, None)
    version = rules().versions.latest("pk").pk
    query = {"rule_set": rules().pk, "first": DAY, "last": DAY, "version": version}
    return client.get(at["ledger:resettle"], query)


def resettled(client, at):
    OpenForm(resettling(client, at), "Settle them").send()
    return client.get(at["ledger:resettle"])


def sheet():
    cells = b"date,A,B,C,D\n2026-03-01,42300,28100,18600,11000\n"
    previewed = ImportForm(QueryDict(), cells).digest
    return {"file": SimpleUploadedFile("old.csv", cells), "digest": previewed, "do": "import"}


GRID = {"grid-name": "A", "grid-total": "5", "grid-games": "", "year": 2023}


def previewed(route, **typed):
    """Opens a preview of totals, with what was typed above it in one form, as on the page."""

    def page(client, at):
        answer = client.post(at[route], typed)
        values = typed | {"csrfmiddlewaretoken": "of this page"}
        boxes = format_html_join("", '<input name="{}" value="{}">', values.items())
        answer.content = f"<form>{boxes}{answer.text}</form>"
        return answer

    return page


def pocket_evening(client, at):
    text = message(phone_game(names=["g0000000001", "g0000000002", "g0000000003", "g0000000004"]))
    return previewed("pocket:receive", text=text)(client, at)


def imported(client, at):
    open_form(client, at["imports:import"], "See how").send(**sheet())
    return client.get(at["imports:import"])


def first_run(client, _at):
    Account.objects.update(is_active=False)
    return client.get(secret_path("server:setup"))


def damage_results():
    Result.objects.filter(game=game()).update(total=0)


def drawn_day(client, at):
    return client.get(at["seating:show"], {"day": DAY})


def pasted_entrants(client, at):
    return open_form(client, at["tournaments:paste_entrants"], "See how").send(text="Ann\nBo")


USES = {
    "api:revoke": Use("Revoke", {}, the_same_elsewhere, "api:tokens"),
    "api:tokens": Use("Make the token", {"name": "Bot"}),
    "floor:tables": Use("Save", {"count": 3}, lambda: set_tables([rules()] * 4, None)),
    "ledger:approve": Use("It is the same game", {}, the_same_elsewhere),
    "ledger:entry_link": Use("Replace", {}, lambda: submissions.set_entry_link(False, None)),
    "ledger:evening": Use("Save", {"note": "Mine"}, lambda: save_evening(DAY, None, note="Theirs")),
    "ledger:rates": Use("Save", {"rate-0-0": 1000}, other_rates),
    "ledger:recharge": Use(
        "Charge again", {}, other_rates, "ledger:day_by_person", lambda: other_rates(1800)
    ),
    "ledger:tick": Use("Receive", {}, the_same_elsewhere, "ledger:day_by_person"),
    "ledger:untick": Use("Untick", {}, the_same_elsewhere, "ledger:day_by_person"),
    "ledger:game": Use("Void it", {}, void_and_reinstate),
    "members:account": Use(
        "Save",
        {"role": "owner"},
        lambda: accounts.change_access(account(), None, role="staff", is_active=False),
    ),
    "members:account password": Use(
        "Set the password",
        {"password": NEW_PASSWORD},
        lambda: accounts.set_password(account(), "their own new password", None),
    ),
    "members:add": Use("Add, and", {"name": "新人"}),
    "members:add_account": Use("Add the", {"username": "new", "password": NEW_PASSWORD}),
    "members:edit": Use("Save", {"is_guest": "on"}, rename_member),
    "members:remove_alias": Use("Remove", {}, the_same_elsewhere, "members:edit", rename_member),
    "members:groups": Use("Add it", {"name": "学生"}),
    "imports:roster": Use("Save the", page=previewed("imports:roster", pasted="氏名\n新人")),
    "members:look": Use("Save", {"colour": "blue"}, settings(large_print=True)),
    "members:notice": Use("Show it", {"notice": "Mine"}, texts(notice="Theirs")),
    "members:password": Use(
        "Set the password", {"current": PASSWORD, "password": NEW_PASSWORD}, the_same_elsewhere
    ),
    "members:replace_link": Use(
        "Replace", {}, lambda: viewers.replace_link(None), "members:viewing"
    ),
    "members:settings": Use("Save", {"min_games": 3}, settings(has_rating=False)),
    "members:share": Use("Share this"),
    "members:viewing": Use("Save", {"viewing": "room"}, settings(nicknames_only=True)),
    "ledger:add_adjustment": Use(
        "Save", {"member": lambda: member().pk, "total": "-20", "reason": "late"}
    ),
    "ledger:adjustment": Use("Void it", {}, the_same_elsewhere),
    "ledger:erase": Use("Erase", {"name": lambda: member().name}, rename_member),
    "ledger:merge": Use("Merge them", {}, rename_member, merge_preview),
    "ledger:month": Use("Close", {}, close_and_reopen),
    "ledger:month_terms": Use("Save", {"min_games": 3}, close_month),
    "ledger:resettle": Use("Settle them", {}, void_and_reinstate, resettling),
    "ledger:undo_resettling": Use("Put them back", {}, the_same_elsewhere, resettled),
    "ledger:unmerge": Use("Separate", {}, merge_anew, "ledger:merge"),
    "rulebook:call_off": Use("Call it off", {}, new_version, planned_version),
    "rulebook:copy": Use("Add this"),
    "rulebook:default": Use("Make it", {}, third_default, "rulebook:show", another_default),
    "rulebook:edit": Use("Save as", {"name": "Renamed"}, new_version),
    "rulebook:from_file": Use("Add this", {"name": "From a file"}, page=uploaded_rules),
    "rulebook:from_preset": Use("Add this", {"name": "From a preset"}),
    "rulebook:notes": Use(
        "Save", {"yaku": "Mine"}, lambda: write_notes(rules(), None, yaku="YAKU", manners="Theirs")
    ),
    "rulebook:resume": Use("Use it again", {}, toggle_twice, "rulebook:show", retire),
    "rulebook:retire": Use("Retire", {}, toggle_twice, "rulebook:show", another_default),
    "seasons:add": Use("Save", {"name": "New"}),
    "seasons:add_team": Use("Save", {"name": "New"}, before=reopen_season),
    "seasons:copy": Use("Save", {"name": "New"}),
    "league:ladder": Use(
        "Save", {"form-0-name": "Mine"}, lambda: save_ladder(4, usual_ladder(4)[1:], None)
    ),
    "league:awards": Use("Save", {"highest-name": "Mine"}, other_awards),
    "seasons:awards": Use(
        "Save", {"highest-name": "Mine"}, other_season_awards, before=reopen_season
    ),
    "seasons:edit": Use("Save", {"promoted": 0, "cut": 2}, change_season, before=reopen_season),
    "seasons:manage": Use("Reopen", {"reason": "a mistake"}, finish_anew),
    "seasons:manage remove": Use("Remove", {}, change_season, before=reopen_season),
    "seasons:next_stage": Use(
        "Save", {"name": "New", "entrants": lambda: [member(n).pk for n in range(4)]}
    ),
    "seasons:substitute": Use("Take the mark", {}, another_absentee, "ledger:game"),
    "seasons:team": Use("Save", {"name": "Renamed"}, drop_a_player, before=reopen_season),
    "tournaments:add": Use("Next", {"name": "Another"}),
    "tournaments:edit": Use(
        "Save", {"planned_rounds": 2}, lambda: organising.change_cup(planned_rounds=3)
    ),
    "tournaments:remove": Use("Remove", {}, organising.add_entrant, "tournaments:edit"),
    "tournaments:add_entrants": Use("Add to the list", {"members": organising.newcomer}),
    "tournaments:paste_entrants": Use("Enter these", page=pasted_entrants),
    "tournaments:entrant": Use(
        "Save", {"country": "Mine"}, lambda: organising.change_entrant(country="Theirs")
    ),
    "tournaments:attendance": Use("Withdraw", {}, organising.check_in, "tournaments:entrant"),
    "tournaments:check_in": Use("Close", {}, organising.add_entrant),
    "tournaments:draw": Use("Draw tables", {}, organising.draw_another),
    "tournaments:plan": Use("Use this", {"text": "4 3 2 1"}, organising.draw_another),
    "tournaments:refit": Use("Update", {"first": 1}, organising.add_entrant),
    "tournaments:round": Use("Take back", {}, organising.draw_another),
    "tournaments:cut": Use("Make the cut", {}, organising.leave, before=organising.ready_to_cut),
    "tournaments:take_back_cut": Use(
        "Take back", {}, organising.draw_another, "tournaments:home", organising.cut
    ),
    "tournaments:finish": Use(
        "Finish", {}, lambda: save_tournament(tournament_results.played(), None)
    ),
    "tournaments:penalties": Use(
        "Save the penalty", {"member": lambda: member().pk, "total": "20", "reason": "Late"}
    ),
    "tournaments:prizes": Use(
        "Save", {"highest-name": "Mine"}, lambda: other_season_awards(tournament_results.played)
    ),
    "tournaments:void_penalty": Use("Void", {}, the_same_elsewhere, "tournaments:penalties"),
    "seating:change": Use("Fit them in", {"first": 2}, add_a_round),
    "seating:draw": Use("Draw tables", {}, draw_again),
    "seating:outcome": Use("Save", {"outcome": "open"}, drop_a_table),
    "seating:take_back": Use("Take back", {}, add_a_round, drawn_day),
    "backups:check": Use("Rebuild", {}, the_same_elsewhere, before=damage_results),
    "server:handover": Use(
        "Save the notes", {"handover_notes": "Mine"}, texts(handover_notes="Theirs")
    ),
    "server:handover account": Use("Add the", {"username": "next", "password": NEW_PASSWORD}),
    "server:new_password": Use(
        "Set the password",
        {"password": NEW_PASSWORD},
        the_same_elsewhere,
        lambda client, _at: client.get(password_path()),
    ),
    "server:phones": Use(
        "Switch phones on",
        {},
        lambda: [settings(open_to_room=is_open)() for is_open in (True, False)],
        "server:connect",
    ),
    "server:setup": Use("Start the club", ANSWERS, the_same_elsewhere, first_run),
    "imports:import": Use("See how", sheet()),
    "imports:past": Use("Save these", page=previewed("imports:past", pasted="name,2023\nA,5")),
    "imports:past_by_hand": Use("Save these", page=previewed("imports:past_by_hand", **GRID)),
    "imports:past_table": Use("Void the whole", {}, the_same_elsewhere),
    "imports:past_title": Use("Add to the list", {"member": lambda: member().pk}),
    "imports:past_yakuman": Use("Add to the list", {"member": lambda: member().pk}),
    "imports:void_past_honour": Use("Void", {}, the_same_elsewhere, "imports:past_yakuman"),
    "pocket:receive": Use("Take it in", page=pocket_evening),
    "tournaments:clock": Use("Start the round", {}, tournaments_hall.start_and_take_back),
    "tournaments:reveal": Use("Hide the results", {}, tournaments_hall.hide_and_show),
    "imports:undo": Use("Undo", {}, the_same_elsewhere, imported),
}
