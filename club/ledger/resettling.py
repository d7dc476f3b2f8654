"""Settling a run of games again under another rule version, and taking that back."""

from dataclasses import dataclass, field
from datetime import date

from django.utils.translation import gettext, gettext_noop

from club.base.text import error_message, fingerprint
from club.ledger.games import settled
from club.ledger.history import ResultChange, moves
from club.ledger.models import Revision, RevisionQuerySet, RuleSet, RuleVersion
from club.ledger.month_close import check_open
from club.ledger.services import successor, supersede
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Change
from scoring import Game, Refusal, Rules
from scoring.resettling import lapsed_events, settle_again


@dataclass(frozen=True)
class Resettling:
    rule_set: RuleSet  # whose games are meant
    first: date
    last: date
    version: RuleVersion

    @property
    def games(self) -> RevisionQuerySet:
        # By id, or SQLite would start from the rule set, and so read every game played under it.
        on_those_days = Revision.objects.filter(day__range=(self.first, self.last)).values("pk")
        played = Revision.objects.counted().filter(pk__in=on_those_days)
        under_it = played.filter(rule_version__rule_set=self.rule_set)
        return under_it.exclude(rule_version=self.version)


@dataclass
class ResettlingPlan:
    pairs: list[tuple[Revision, Revision]] = field(default_factory=list)
    impossible: list[tuple[Revision, str]] = field(default_factory=list)
    # That rule has no place for what they hold, so they stay as they are and lose nothing.
    kept: list[tuple[Revision, str]] = field(default_factory=list)

    def add(self, old: Revision, version: RuleVersion, game: Game) -> None:
        if why := _why_kept(game, old.rule_version.rules, version.rules):
            self.kept.append((old, why))
            return
        new = successor(old, rule_version=version)
        try:
            new.played, new.settlement = settle_again(game, version.rules)
            new.entered = new.played.as_json()
            new.charge(old.charges)  # Another rule moves the results, and no fee.
        except Refusal as refusal:
            self.impossible.append((old, error_message(refusal)))
        else:
            self.pairs.append((old, new))

    @property
    def moves(self) -> list[ResultChange]:
        return moves(settled(old for old, _ in self.pairs), settled(new for _, new in self.pairs))

    @property
    def fingerprint(self) -> str:
        """Differs once a game in the plan has been added, corrected or voided."""
        return fingerprint([(old.pk, new.rule_version_id) for old, new in self.pairs])

    def check(self) -> None:
        for game, why in self.impossible:
            sentence = gettext_noop("Game %(game)s can't be settled: %(why)s")
            raise Refusal("bad_input", sentence, game=game.game_id, why=why)
        check_open(old.day for old, _ in self.pairs)


def _why_kept(game: Game, before: Rules, after: Rules) -> str:
    if game.places and after.count_points:
        return gettext("Only its finishing order is known, and that rule counts the points.")
    if names := lapsed_events(game, before, after):
        sentence = gettext(
            "It has %(events)s, which that rule can’t take as it was marked. "
            "To stop paying for an event, keep it in the rule with an amount of 0."
        )
        return sentence % {"events": " / ".join(names)}
    return ""


def plan_of(wanted: Resettling) -> ResettlingPlan:
    if wanted.version.rule_set.players != wanted.rule_set.players:
        sentence = gettext_noop("Choose a rule for the same number of players.")
        raise Refusal("bad_input", sentence, field="version")
    plan = ResettlingPlan()
    for old in wanted.games.in_play_order():
        plan.add(old, wanted.version, old.played)
    return plan


def resettle(wanted: Resettling, previewed: str, by: Account | None, reason: str = "") -> Change:
    """Settles the games again, unless the plan's fingerprint differs from the `previewed` one."""
    with write_transaction():
        plan = plan_of(wanted)
        if plan.fingerprint != previewed or not plan.pairs:
            sentence = gettext_noop("The games have changed since the preview. Look at it again.")
            raise Refusal("stale", sentence)
        plan.check()
        days = {"first": str(wanted.first), "last": str(wanted.last)}
        version = {"rule_set": wanted.version.rule_set_id, "version": wanted.version.number}
        change = log_change("game.resettled", by, reason, games=len(plan.pairs), **days, **version)
        supersede(plan.pairs, change)
    return change


def undone_resettlings() -> set[int]:
    return {
        change.data["undoes"] for change in Change.objects.filter(code="game.resettling_undone")
    }


def undo_resettling(change: Change, by: Account | None) -> None:
    """Gives the games their old rule back. One that was corrected since keeps the correction."""
    with write_transaction():
        if change.pk in undone_resettlings():
            return
        made = {revision.game_id: revision for revision in change.revisions.all()}
        related = Revision.objects.filter(game__in=change.revisions.values("game"))
        before = {
            revision.game_id: revision
            for revision in related.select_related("rule_version")
            if revision.number == made[revision.game_id].number - 1
        }
        plan = ResettlingPlan()
        for current in related.current():
            ours, old = made[current.game_id], before[current.game_id]
            if current.rule_version_id == ours.rule_version_id:
                game = old.played if current.entered == ours.entered else current.played
                plan.add(current, old.rule_version, game)
        plan.impossible += plan.kept
        if not plan.pairs and not plan.impossible:
            sentence = gettext_noop("These games were given another rule since. Undo that first.")
            raise Refusal("stale", sentence)
        plan.check()
        undoing = log_change("game.resettling_undone", by, games=len(plan.pairs), undoes=change.pk)
        supersede(plan.pairs, undoing)
