"""The input for recording a game, and the checked but unsaved revision that it makes."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from django.utils.translation import gettext_noop

import scoring
from club.base.dates import check_day
from club.base.text import check_line, check_name
from club.ledger.fees.rates import RateHistory
from club.ledger.models import MAX_NOTE, MAX_TABLE, Revision, RuleSet, RuleVersion
from club.members.models import Member
from scoring import Refusal
from scoring.checks import check_new, check_seat_count
from scoring.game import MAX_YAKUMAN_NAME, SEATS


@dataclass(frozen=True, kw_only=True)
class GameEntry:
    """A game to record or to correct. `played_at.when_played` says how it is dated."""

    players: Sequence[int]  # member ids in seat order
    game: scoring.Game
    rules: RuleSet | RuleVersion  # a rule set means its version for the day
    day: date | None = None  # by default, that of `at`
    time: int | None = None  # that of `at`, if the day is too
    at: datetime | None = None  # when Save was tapped or the last hand was played; by default, now
    table: int | None = None
    assignment: int | None = None  # the id of the drawn table that the form was opened from
    for_tournament: bool = False  # it is refused if that table is gone
    filled: int | None = None
    note: str = ""
    key: str | None = None
    refuse_twin: bool = False  # for a page, which then asks and sends it again without this
    fees_stated: bool = False  # an empty `game.fee_waived` means that everyone pays
    is_stored: bool = False  # it was sent in earlier or is imported, so `check_new` is not asked
    new_members: Sequence[int] = ()  # the players who were added for this game

    @property
    def rule_set(self) -> RuleSet:
        return self.rules if isinstance(self.rules, RuleSet) else self.rules.rule_set


def draft_revision(
    entry: GameEntry,
    day: date,
    time: int | None,
    members: dict[int, Member],
    kept: Revision | None = None,
    rates: RateHistory | None = None,
) -> Revision:
    """Returns a checked and settled revision, unsaved. `kept` is the one that it corrects."""
    check_day(day)
    check_line(entry.note, "note", MAX_NOTE)
    if entry.table is not None and not 1 <= entry.table <= MAX_TABLE:
        sentence = gettext_noop("Tables are numbered from 1 to %(last)s.")
        raise Refusal("bad_input", sentence, field="table", last=MAX_TABLE)
    version = version_for(entry.rules, day, kept)
    check_seat_count("players", len(entry.players), version.rules)
    _check_players(entry.players, members)
    _check_yakuman_names(entry.game, kept)
    game, rates = entry.game, rates or RateHistory()
    if (waived := _unstated_waivers(entry, members, kept)) and rates.may_charge(version, day, kept):
        game = game.model_copy(update={"fee_waived": waived})
    settlement = scoring.settle(game, version.rules)
    if not entry.is_stored:
        check_new(game, version.rules, kept.played if kept else None)
    revision = Revision(
        rule_version=version,
        number=1,
        day=day,
        time=time,
        table=entry.table,
        players=list(entry.players),
        entered=game.as_json(),
        filled=entry.filled,
        note=entry.note,
    )
    revision.played, revision.settlement = game, settlement
    revision.charge(rates.charges(revision, members, kept))
    return revision


def version_for(rules: RuleSet | RuleVersion, day: date, kept: Revision | None) -> RuleVersion:
    """Returns the rule version. A correction keeps its own unless the day or rule set changes."""
    if isinstance(rules, RuleVersion):
        return rules
    if kept and (kept.rule_version.rule_set_id, kept.day) == (rules.pk, day):
        return kept.rule_version
    return rules.version_on(day)


def _check_players(players: Sequence[int], members: dict[int, Member]) -> None:
    if not members.keys() >= set(players):
        raise Refusal("bad_input", gettext_noop("One of the players is unknown."), field="players")
    seated = [members[player].id for player in players]
    if len(set(seated)) < len(seated):
        twice = next(members[pk] for pk in players if seated.count(members[pk].id) > 1)
        sentence = gettext_noop("%(name)s is in two seats.")
        raise Refusal("bad_input", sentence, field="players", name=twice.label)


def _check_yakuman_names(game: scoring.Game, kept: Revision | None) -> None:
    for won in game.yakuman:
        if not (kept and won.name in (old.name for old in kept.played.yakuman)):
            check_name(won.name, "yakuman", MAX_YAKUMAN_NAME)


def _unstated_waivers(
    entry: GameEntry, members: dict[int, Member], kept: Revision | None
) -> tuple[str, ...]:
    """The seats of members who pay no fee. In a correction, whoever stays pays as they did."""
    if entry.fees_stated or entry.game.fee_waived:
        return ()
    before = {}
    if kept and kept.has_fees:
        seats = zip(SEATS, kept.players, strict=False)
        before = {members[pk]: seat in kept.played.fee_waived for seat, pk in seats}
    seated = zip(SEATS, (members[pk] for pk in entry.players), strict=False)
    return tuple(seat for seat, member in seated if before.get(member, member.pays_no_fee))
