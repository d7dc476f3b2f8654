import errno

import pytest
from django.core.management import CommandError, call_command
from openpyxl import load_workbook


@pytest.fixture
def export(play, monkeypatch, tmp_path):
    play()
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: call_command("export_month", *arguments)


@pytest.mark.parametrize(
    ("options", "name"), [([], "全対局"), (["--language", "en"], "Every game")]
)
def test_it_replaces_the_file_in_the_clubs_language_or_another(export, tmp_path, options, name):
    file = tmp_path / "april.xlsx"
    file.write_text("old")
    export("2026-04", "-o", "april.xlsx", *options)
    assert name in load_workbook(file).sheetnames
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize(
    ("month", "file", "sentence"),
    [
        ("April", "april.xlsx", "is not a month"),
        ("2026-04", "missing/april.xlsx", "The folder “missing” doesn't exist"),
        ("2026-04", ".", "is a folder"),
        ("2026-04", "jancho.sqlite3", "must end in .xlsx"),
    ],
)
def test_bad_arguments_get_a_sentence(export, tmp_path, month, file, sentence):
    with pytest.raises(CommandError, match=sentence):
        export(month, "-o", file)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("step", "error", "sentence"),
    [
        (
            "pathlib.Path.replace",
            OSError(errno.EACCES, "Denied"),
            "Close it if it is open in Excel",
        ),
        ("os.fsync", OSError(errno.ENOSPC, "No space left"), "can't be written: No space left"),
    ],
)
def test_a_failure_leaves_the_old_file_whole(export, tmp_path, monkeypatch, step, error, sentence):
    def fail(*_arguments):
        raise error

    file = tmp_path / "april.xlsx"
    file.write_text("old")
    monkeypatch.setattr(step, fail)
    with pytest.raises(CommandError, match=sentence):
        export("2026-04", "-o", "april.xlsx")
    assert (list(tmp_path.iterdir()), file.read_text()) == ([file], "old")


@pytest.mark.parametrize(
    ("arguments", "names"),
    [
        ("export_month 2026-04", "順位表（四麻） 全対局 日別成績（四麻） ルール まとめ"),
        ("export_month 2026-04 --sheets standings", "まとめ 順位表（四麻）"),
        ("export_month 2026-04 --for-members", "まとめ 順位表（四麻） 全対局 日別成績（四麻）"),
        ("export_year 2026", "まとめ 順位表（四麻） 全対局 日別成績（四麻） ルール"),
        ("export_year 2026 --sheets rules,games", "まとめ 全対局 ルール"),
        ("export_year 2025 --sheets summary", "順位表"),
    ],
)
def test_only_a_month_with_no_option_opens_on_its_standings(export, arguments, names):
    call_command(*arguments.split(), "-o", "file.xlsx")
    book = load_workbook("file.xlsx")
    assert (book.sheetnames, book.active) == (names.split(), book.worksheets[0])


def test_it_runs_outside_a_transaction(transactional_db, export):
    export("2026-04", "-o", "april.xlsx")
    assert load_workbook("april.xlsx").active["B4"].value == "佐藤"


@pytest.mark.parametrize("options", [["--sheets", "gams"], ["--sheets", "fees", "--for-members"]])
def test_a_sheet_that_cannot_be_had_is_refused(export, options):
    with pytest.raises(CommandError, match=f"“{options[1]}” is not among"):
        export("2026-04", "-o", "april.xlsx", *options)
