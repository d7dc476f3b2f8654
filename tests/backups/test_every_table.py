"""A club with rows in every table goes from one kind of database to the other, and back."""

from datetime import date

from club.backups.restoring import restore
from club.backups.snapshot import write_backup
from club.ledger.evenings import save_evening
from club.ledger.models import RepeatSending, RuleSet, Submission
from club.members.models import Alias, Change, Logo, Member, Receipt, WrongPasswords
from club.rulebook.services import write_notes
from club.seasons.models import Competition, Cut
from club.table import totals
from club.table.models import EarlierHands, Scorecard
from tests.access.conftest import furnish  # noqa: F401
from tests.backups.contents import everything
from tests.backups.test_processes import succeed
from tests.durability.installation import Installation

CACHES = {"Replay", "Checkpoint"}  # which backups leave out


def fill_the_rest():
    """The tables that no page needs a row of."""
    card, member = Scorecard.objects.exclude(hands=[]).first(), Member.objects.first()
    Alias.objects.create(member=member, spelling="すずめ", key="すずめ")
    Cut.objects.create(tournament=Competition.objects.get(name="雀CUP"), after=1, carry="half")
    EarlierHands.objects.create(card=card, hands=card.hands, change=Change.objects.latest("pk"))
    Logo.objects.create(png=bytes(range(256)))
    Receipt.objects.create(key="k", status=302, headers={"Location": "/"}, messages=[[20, "済"]])
    RepeatSending.objects.create(key="again", submission=Submission.objects.first())
    WrongPasswords.objects.create(key="someone", count=2)
    save_evening(date(2026, 4, 10), None, note="例会", bill=3000, exempt=[member.pk])
    write_notes(RuleSet.objects.first(), None, yaku="三色", manners="静かに")
    totals.catch_up()


def test_nothing_is_lost_between_sqlite_and_postgres(postgres_admin, furnish, play, tmp_path):  # noqa: F811
    furnish("雀")
    fill_the_rest()
    before = everything()
    assert [table for table, rows in before.items() if not (rows or table in CACHES)] == []
    write_backup(tmp_path / "from postgres")
    sqlite = Installation(tmp_path / "sqlite")
    assert "totals were wrong" not in succeed(sqlite, "restore", tmp_path / "from postgres")
    succeed(sqlite, "backup", tmp_path / "from sqlite")
    play()
    assert not restore(tmp_path / "from sqlite").was_rebuilt
    assert everything() == before
