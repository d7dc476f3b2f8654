"""Recognising online results, and making one source of all such files that were chosen."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _

from club.imports.cells import text_of
from club.imports.choices import Choices, ImportProblem, ImportQuestion, Where, noting
from club.imports.files import CellGrid, File
from club.imports.online import mahjong_soul, tenhou_lines, tenhou_log
from club.imports.online.games import OnlineFile, as_sheet_game
from club.imports.online.handles import Handle
from club.imports.source import Source, encoding_doubts
from club.members.models import Club


def is_online_text(text: str) -> bool:
    """True for text that has no cells."""
    return tenhou_log.holds_logs(text) or tenhou_lines.holds_lines(text)


def read_online(file: File, choices: Choices, club: Club) -> OnlineFile | None:
    """Returns None for any other file."""
    top = Where(file.first, file.label, 0, is_file=True)
    used = {
        at: grid
        for at, grid in enumerate(file.grids, file.first)
        if grid.rows and choices.used.get(at, not grid.is_hidden)
    }
    text = _as_lines(list(used.values())) or file.text
    if tenhou_log.holds_logs(file.text):
        found = tenhou_log.read(file.text, top)
    elif tenhou_lines.holds_lines(text):
        found = tenhou_lines.read(text, file.name, top, choices, club)
    elif any(mahjong_soul.header_of(each.rows) is not None for each in used.values()):
        found = _exports(used, choices)
    else:
        return None
    found.source.encoding = file.encoding
    found.source.questions += encoding_doubts(file)
    return found


def _as_lines(grids: Sequence[CellGrid]) -> str:
    """The text that was pasted into a spreadsheet's first column, if that is all it has."""
    is_list = len(grids) == 1 and len(grids[0].rows[0]) == 1
    return "\n".join(text_of(row[0]) for row in grids[0].rows) if is_list else ""


def _exports(grids: Mapping[int, CellGrid], choices: Choices) -> OnlineFile:
    """A workbook may have one on each sheet."""
    file = OnlineFile()
    for at, grid in grids.items():
        top = Where(at, grid.name, 0, is_file=not grid.tab)
        if (header := mahjong_soul.header_of(grid.rows)) is None:
            cause = _("This sheet is no export from Mahjong Soul. Import it in a file of its own.")
            file.source.problems.append(ImportProblem(top, cause))
        else:
            mahjong_soul.read(grid.rows, header, top, choices, file)
    return file


def sources_of(files: Sequence[OnlineFile], choices: Choices, club: Club) -> list[Source]:
    lobbies = sum((each.lobbies for each in files), Counter[str]())
    chosen = [each for each in lobbies if tenhou_lines.is_lobby(each, choices.lobby)]
    is_open = len(chosen) != 1 if choices.lobby else any(len(each.lobbies) > 1 for each in files)
    if lobbies and is_open:  # Until it is answered, the games are mostly strangers'.
        return [Source(questions=[_which_lobby(lobbies)], lobbies=lobbies)]
    latest = _latest_nicknames(files)
    for file in files:
        for game in file.games:
            game.seats = [
                each._replace(handle=each.handle.renamed(latest[each.handle.key]))
                for each in game.seats
            ]
            with noting(game.where, file.source.problems):
                file.source.games.append(as_sheet_game(game, club))
    if choices.lobby and lobbies:
        sentence = _("Lobby %(lobby)s. Games of other lobbies, which are left out: %(count)s.")
        count = lobbies.total() - lobbies[chosen[0]]
        files[0].source.left_out.append(sentence % {"lobby": chosen[0], "count": count})
        files[0].source.lobbies = lobbies
    return [each.source for each in files]


def _which_lobby(lobbies: Counter[str]) -> ImportQuestion:
    listed = ", ".join(f"{lobby} ({games})" for lobby, games in sorted(lobbies.items()))
    return ImportQuestion("lobby", _("Which lobby is the club's?"), listed=listed)


def _latest_nicknames(files: Sequence[OnlineFile]) -> dict[str, Handle]:
    games = (game for file in files for game in file.games)
    oldest_first = sorted(games, key=lambda game: game.began.isoformat() if game.began else "")
    return {each.handle.key: each.handle for game in oldest_first for each in game.seats}
