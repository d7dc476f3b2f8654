import random

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from club.base.dates import Month
from club.imports.choices import MEANINGS
from club.imports.shapes.layout import ROLES
from club.ledger.erasing import erase, lines_to_review
from club.ledger.models import Revision
from club.ledger.spellings import erasure_of
from club.members.roster import add_member, find_member
from tests.exports.reading import month_workbook
from tests.imports.made_up import as_csv, games, pairs

SHEET = as_csv(pairs(games(3, ["<b>x</b>", "=1+1", "佐藤", "林"])))


@pytest.fixture
def send(as_owner):
    def send(data=SHEET, **fields):
        return as_owner.post("/import/", {"file": SimpleUploadedFile("a.csv", data), **fields})

    return send


def test_looking_saves_nothing_names_stay_text_and_importing_twice_imports_once(send):
    preview = send()
    assert ("&lt;b&gt;x" in preview.text, "<b>x" in preview.text, Revision.objects.count()) == (
        True,
        False,
        0,
    )
    for _ in range(2):
        send(do="import", digest=preview.context["form"].digest)
    assert Revision.objects.count() == 3


def test_a_file_that_was_not_previewed_is_not_imported(send):
    other = send(SHEET + b"\n").context["form"].digest
    assert "Import 3 games" in send(do="import", digest=other).text
    assert Revision.objects.count() == 0


def test_no_correction_is_a_server_error(send):
    digest, chance = send().context["form"].digest, random.Random(1)
    areas = ["A1", "B2", "1:1", "2:2", "A:A", "B:B", "C:C", "B2:E3", "A1:I4", "Z9", "9:9", "!", "?"]
    for meaning in [*MEANINGS, *ROLES, "name", "name", "block", "x"]:
        said = [f"{meaning} {area}" for area in chance.sample(areas[:-1], 2)]
        assert send(digest=digest, said=said, look_at=chance.choice(areas)).status_code == 200


def test_our_own_workbook_is_listed_as_one_sheet_with_its_days_in_words(send, club, play):
    play()
    preview = send(month_workbook(club, Month(2026, 4)))
    assert [each["sheet"].name for each in preview.context["sheets"]] == ["Every game"]
    assert '<p class="soft">Fri 10 Apr 2026<' in preview.text


def test_the_history_names_the_file_as_text_until_that_person_is_erased(send, as_owner):
    file = SimpleUploadedFile("<i>佐藤さんの分.csv", SHEET)
    send(file=file, do="import", digest=send().context["form"].digest)
    assert "&lt;i&gt;佐藤さんの分.csv" in as_owner.get("/import/").text
    erase(find_member("佐藤"), None)
    assert "&lt;i&gt;■さんの分.csv" in as_owner.get("/import/").text


def test_a_file_named_in_a_way_that_no_spelling_finds_is_offered_for_erasing(send):
    file = SimpleUploadedFile("sato2026.csv", SHEET)
    send(file=file, do="import", digest=send().context["form"].digest)
    offered = lines_to_review(erasure_of(find_member("佐藤")))
    assert [(line.before, line.after) for line in offered] == [("sato2026.csv", "■")]


def test_a_question_about_cells_is_answered_with_a_tap_and_remembered(send):
    def sheet(seed):
        header, *rows = pairs(games(3, seed=seed))
        return as_csv([[*header, "謎"], *([*row, 7.5 * at + 0.5] for at, row in enumerate(rows))])

    preview = send(sheet(1))
    digest = preview.context["form"].digest
    assert '<td class="as-open">15.5</td>' in preview.text
    assert 'name="say" value="ignore J:J"' in preview.text
    send(sheet(1), digest=digest, do="import", skip_bad_rows="on")
    assert Revision.objects.count() == 0
    assert 'name="said" value="ignore J:J"' in send(sheet(1), digest=digest, say="ignore J:J").text
    send(sheet(1), digest=digest, do="import", said="ignore J:J")
    later = send(sheet(2)).text
    assert ("Remembered from an earlier import" in later, "Import 3 games" in later) == (True, True)


def test_evenings_that_add_up_like_games_can_be_taken_as_past_totals(send):
    data = b"Name,2026-09-13,2026-09-17\na,120,-95\nb,-71,-31\nc,-69,88\nd,20,38"
    preview = send(data)
    assert "Take as past totals" in preview.text
    digest = preview.context["form"].digest
    assert len(send(data, as_totals=digest).context["plan"].new) == 8
    assert "Import 3 games" in send(as_totals=digest).text  # Another file is asked afresh.


@pytest.mark.parametrize(("answer", "count"), [("", 0), ("林", 3), ("林さん", 3)])
def test_a_name_with_an_honorific_waits_for_an_answer(send, answer, count):
    member = add_member("林", None)
    data = SHEET.replace("林".encode(), "林さん".encode())
    preview = send(data)
    assert '<option value="林さん"' in preview.text
    digest = preview.context["form"].digest
    send(data, do="import", digest=digest, spelling="林さん", same_as=answer)
    assert (Revision.objects.count(), member.results.count()) == (count, 3 * (answer == "林"))
