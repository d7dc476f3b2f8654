from datetime import date
from types import SimpleNamespace

import pytest

from club.base.dates import Month
from club.ledger import services, submissions
from club.ledger.adjustments import adjust
from club.ledger.merging import merge
from club.ledger.models import Adjustment, EntryLink
from club.ledger.month_close import close_month, reopen_month
from club.ledger.rule_sets import add_rule_set
from club.members.accounts import add_account
from club.members.changes import change_settings, change_texts
from club.members.models import Club
from club.members.roster import add_member
from club.members.viewers import change_viewing
from scoring import Game, preset
from tests.access.routes import APPS, addresses
from tests.cast import PASSWORD, POINTS

APRIL, DAY = Month(2026, 4), date(2026, 4, 10)


@pytest.fixture
def furnish(owner, play, settings, tmp_path):
    """Fills a made-up club with one of everything, and returns an address for each route.

    Every text that people type is `text` and then a word for its kind.
    """
    settings.DATA_DIR = tmp_path  # for the backups

    def furnish(text="", viewing="link", nicknames_only=False):
        change_settings(
            None,
            name=f"{text}CLUB",
            has_league=True,
            has_seating=True,
            has_floor=True,
            has_tournaments=True,
            has_board=True,
            has_rating=True,
            has_grades=True,
            keeps_hands=True,
        )
        texts = {key: text + key.upper() for key in Club.free_text}
        change_texts("club.notice_written", None, next_date=date(2099, 1, 1), **texts)
        change_viewing(None, viewing=viewing, nicknames_only=nicknames_only)
        submissions.set_entry_link(True, None)
        by = add_account(f"{text}ACCOUNT", PASSWORD, "staff", owner)
        rules = add_rule_set(preset("club"), by, name=f"{text}RULES")
        details = {kind: text + kind.upper() for kind in ("tag", "reading")}
        *members, double = [
            add_member(f"{text}NAME{n}", by, nickname=f"{text}NICK{n}" * (n != 3), **details)
            for n in range(5)
        ]
        table = {"names": [member.label for member in members], "rules": rules}
        yakuman = [{"winner": "E", "name": f"{text}YAKUMAN"}]
        game = play(**table, note=f"{text}NOTE", yakuman=yakuman)
        voided = play(**table)
        ids, sent = [member.pk for member in members], Game(points=POINTS)
        submissions.submit(
            services.GameEntry(players=ids, game=sent, rules=rules, day=DAY, key="sent")
        )
        close_month(APRIL, by)
        reopen_month(APRIL, by, f"{text}REASON")
        services.set_void(voided.game_id, True, 1, by, f"{text}REASON")
        penalty = Adjustment(member=double, rule_set=rules, day=DAY, total=-20_000)
        adjust(penalty, by, f"{text}REASON")
        merge(double, members[0], by, f"{text}REASON")
        samples = {
            "pk": members[0].pk,
            "ledger:game pk": game.game_id,
            "ledger:correct pk": game.game_id,
            "rulebook pk": rules.pk,
            "members:account pk": by.pk,
            "ledger:adjustment pk": penalty.pk,
            "ledger:unmerge pk": double.pk,
            "token": Club.load().viewer_link or "none",
            "ledger token": EntryLink.objects.get().token,
            "day": DAY,
            "month": APRIL,
            "number": 1,
            "players": 4,
            "key": "club",
        }
        cast = SimpleNamespace(by=by, rules=rules, members=members, game=game, day=DAY)
        for app in APPS:
            samples |= app.furnish(text, cast)
        return list(addresses(samples))

    return furnish
