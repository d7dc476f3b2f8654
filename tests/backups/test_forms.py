"""The backup pages' forms, sent twice and sent out of date."""

from django.contrib.messages import get_messages
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from club.backups import second_folder, storage
from club.backups.files import scratch
from club.ledger.models import Game
from club.members.console_links import secret_path
from club.members.models import Account, Club
from tests.pages import OpenForm, at_once, open_form


def uploaded(form, backup):
    return form.send(follow=True, file=SimpleUploadedFile("a.sqlite3", backup.read_bytes()))


def kept(kind):
    return [each for each in storage.listed(storage.folder()) if each.kind == kind]


def test_a_restore_runs_once_and_every_sending_is_told_so(as_owner, backup, play):
    play()
    form = OpenForm(uploaded(open_form(as_owner, "/backups/", "See what"), backup), "Restore")
    answers = at_once(form)
    epoch = Club.load().epoch
    answers.append(form.send())  # By now the restore has signed its sender out.
    for answer in answers:
        assert answer.url == "/sign-in/"
        assert "sign in again" in str(list(get_messages(answer.wsgi_request)))
    assert (Game.objects.count(), Club.load().epoch, len(kept(storage.Kind.RESTORE))) == (
        1,
        epoch,
        1,
    )


def test_a_restore_on_a_new_pc_runs_once(backup):
    Account.objects.update(is_active=False)
    address = secret_path("server:setup").replace("/setup/", "/setup/restore/")
    form = OpenForm(uploaded(open_form(Client(), address, "See what"), backup), "Restore")
    assert [form.send().url, form.send().url] == ["/sign-in/"] * 2
    assert len(kept(storage.Kind.RESTORE)) == 1


def test_a_restore_asks_again_if_more_has_been_entered_since_it_was_shown(as_owner, backup, play):
    form = OpenForm(uploaded(open_form(as_owner, "/backups/", "See what"), backup), "Restore")
    play()
    page = form.send(follow=True)
    assert all(words in page.text for words in ("after you opened the page", "at least 1."))
    assert Game.objects.count() == 2
    OpenForm(page, "Restore").send()
    assert Game.objects.count() == 1


def test_an_upload_sent_twice_is_kept_once_and_another_file_is_no_repeat(as_owner, backup):
    form = open_form(as_owner, "/backups/", "See what")
    assert uploaded(form, backup).redirect_chain == uploaded(form, backup).redirect_chain
    assert len(list(scratch().iterdir())) == 1
    assert "errorlist" in form.send(file=SimpleUploadedFile("a.sqlite3", b"other")).text


def test_backing_up_now_twice_makes_one_backup(as_owner, play):
    form = open_form(as_owner, "/backups/", "Back up now")
    assert {answer.url for answer in at_once(form)} == {"/backups/"}
    assert len(kept(storage.Kind.ROUTINE)) == 1


def test_an_old_page_does_not_stop_the_copies_to_a_newer_folder(as_owner, stick):
    first = open_form(as_owner, "/backups/", "Copy backups")
    first.send(folder=stick)
    stopping = open_form(as_owner, "/backups/", "Stop copying")
    (newer := stick / "newer").mkdir()
    open_form(as_owner, "/backups/", "Copy backups").send(folder=newer)
    assert first.send(folder=stick).url == "/backups/"
    page = stopping.send()
    assert ("after you opened" in page.text, second_folder.chosen().parent) == (True, newer)
    assert "errorlist" not in page.text
    OpenForm(page, "Stop copying").send()
    assert second_folder.chosen() is None
