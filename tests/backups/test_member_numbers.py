"""After a restore, a member's number never means someone else."""

from datetime import timedelta

from django.core.management import call_command
from django.utils import timezone

from club.backups.restoring import restore
from club.backups.snapshot import write_backup
from club.members.models import Member
from club.members.roster import add_member


def test_numbers_go_on_from_the_last_one_given_however_often_it_is_restored(backup):
    last = add_member("伊藤", None).pk
    restore(backup)
    restore(backup)
    assert [add_member(name, None).pk for name in ("渡辺", "山本")] == [last + 1, last + 2]
    restore(backup)
    assert (add_member("中村", None).pk, Member.objects.count()) == (last + 3, 5)


def test_a_backup_made_after_a_restore_remembers_the_used_numbers(backup, tmp_path):
    last = add_member("伊藤", None).pk
    restore(backup)
    write_backup(later := tmp_path / "later.sqlite3")
    restore(later)
    assert add_member("渡辺", None).pk == last + 1


def test_numbers_skip_ahead_each_time_the_database_was_lost(backup, monkeypatch):
    given = [add_member("伊藤", None).pk]
    for hours in (0, 1):
        then = timezone.now() + timedelta(hours=hours)
        monkeypatch.setattr(timezone, "now", lambda then=then: then)
        call_command("flush", interactive=False)
        restore(backup)
        given.append(add_member("渡辺", None).pk)
    assert given[0] < given[1] < given[2]
