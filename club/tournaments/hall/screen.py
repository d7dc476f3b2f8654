"""What the hall's screen shows. It follows from the tournament, so nobody has to switch it."""

from typing import Any

from club.members.access import ClubRequest
from club.members.names import viewers_names
from club.seasons.models import Competition, Round
from club.tournaments.hall.clock import Countdown
from club.tournaments.hall.reveal import Reveal, lines_revealed, lists_of
from club.tournaments.hall.seating import has_begun, round_in_hall, seated_rounds, seats_in
from club.tournaments.standings import seen_by

VIEWS = ("seating", "standings")  # which the screen's own buttons can hold it to


def screen_context(room: ClubRequest, tournament: Competition, asked: str) -> dict[str, Any]:
    """`room` has a viewer's role. `stage` names the template that fills the screen."""
    shown = viewers_names(room.club)
    rounds = seated_rounds(tournament, shown)
    drawn = round_in_hall(rounds)
    if drawn is None:
        return {"stage": "waiting"}
    stage = asked if asked in VIEWS else _stage(tournament, drawn)
    following = next(iter(rounds[rounds.index(drawn) + 1 :]), None)
    is_under_way = has_begun(drawn) and drawn.open_tables
    if asked == "seating" and following and drawn.has_results:
        drawn = following
    context: dict[str, Any] = {"stage": stage, "round": drawn, "seats": seats_in(drawn).values()}
    if stage == "playing":
        context["countdown"] = Countdown.of(tournament, drawn)
        context["extended"] = [table for table in drawn.open_tables if table.extra_minutes]
        context["following"] = following
        context["following_seats"] = following and seats_in(following).values()
    elif stage == "reveal":
        context["reveal"] = Reveal.of(tournament, shown)
    elif stage == "standings" or not (asked or is_under_way):
        context |= _standings(room, tournament, rounds)
    return context


def _stage(tournament: Competition, drawn: Round) -> str:
    if drawn.open_tables and not tournament.is_finished:
        return "playing" if has_begun(drawn) else "seating"
    is_hidden = tournament.hidden_from and drawn.number >= tournament.hidden_from
    has_champion = tournament.is_finished or lines_revealed(tournament)
    return "reveal" if is_hidden or has_champion else "standings"


def _standings(room: ClubRequest, tournament: Competition, rounds: list[Round]) -> dict[str, Any]:
    hidden_from = tournament.hidden_from or len(rounds) + 1
    played = [each for each in rounds if each.has_results and each.number < hidden_from]
    if not played:
        return {}
    after = None if played[-1].open_tables else played[-1]
    return {"after": after, "lists": lists_of(seen_by(room, tournament))}
