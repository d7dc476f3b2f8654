"""What a cell of a seating plan says: a player, a round, a table or a seat."""

import re
from collections import Counter

from django.utils.translation import gettext_noop

from club.base.text import member_key
from club.ledger.models import MAX_TABLE
from club.tournaments.progress import Progress
from scoring import Refusal

WINDS = "東南西北eswn"
ROUND = re.compile(r"第?(\d{1,3})(?:回戦|回|戦目?|半荘目?)|(?:r|round|session|hanchan)(\d{1,3})")
TABLE = re.compile(r"(?:table|t(?=\d)|第|卓)?(\d{1,3}|[a-z])(?:\.0+|番?卓)?:?")
WIND = re.compile(rf"([{WINDS}])(?:家|ast|outh|est|orth)?")
# "C-E" is a seat, but "DE" is a country.
SEAT = re.compile(rf"{TABLE.pattern}(?:[-/(]?(?<![a-z](?=[a-z])){WIND.pattern}\)?)?")
RESTING = re.compile(r"(抜け?番?|休み?|bye|rest(ing|s)?|sit(s|ting)?out):?")
FILLER = 0  # in place of a member's id
_FILLER = re.compile(r"(黒子|くろこ|filler|sub(stitute)?)\w?")

Tables = dict[int, list[int]]  # a round's players in seat order, by the table's number


def refusal(sentence: str, **values: object) -> Refusal:
    return Refusal("bad_input", sentence, field="text", **values)


def says(pattern: re.Pattern[str], cell: str) -> re.Match[str] | None:
    return pattern.fullmatch(member_key(cell))


def table_number(label: str, line: int) -> int:
    """Reads "3" or "c" as 3."""
    number = int(label) if label.isdecimal() else ord(label) - ord("a") + 1
    if not 1 <= number <= MAX_TABLE:
        sentence = gettext_noop("Line %(line)s: tables are numbered from 1 to %(last)s.")
        raise refusal(sentence, line=line, last=MAX_TABLE)
    return number


class People:
    """Finds entrants by number or name. A filler takes the seat of one who is not here."""

    def __init__(self, progress: Progress) -> None:
        self.seats, self.playing = progress.seats, set(progress.to_seat)
        # A plan that was made for whole tables has numbers to spare.
        listed = sum(not each.is_filler for each in progress.entrants.values())
        self._known = {str(n + 1): FILLER for n in range(listed + -listed % self.seats)}
        bearers = Counter(member_key(each.member.name) for each in progress.entrants.values())
        for pk, entrant in progress.entrants.items():
            name, label = member_key(entrant.member.name), member_key(entrant.member.label)
            keys = (name if bearers[name] == 1 else label, label, str(entrant.number or label))
            self._known |= dict.fromkeys(keys, pk if pk in self.playing else FILLER)

    def find(self, cell: str) -> int | None:
        key = member_key(cell)
        key = key if key in self._known else re.sub(r"^(no\.?|#)?0*(?=\d)|番$|\.0+$", "", key)
        return self._known.get(key, FILLER if _FILLER.fullmatch(key) else None)

    def get(self, cell: str, line: int) -> int:
        if (found := self.find(cell)) is None:
            sentence = gettext_noop("Line %(line)s: no entrant has the name or number “%(text)s”.")
            raise refusal(sentence, line=line, text=cell[:40])
        return found

    def are_most_of(self, cells: list[str]) -> bool:
        return 2 * sum(self.find(cell) is not None for cell in cells) > len(cells)
