"""Penalties, bonuses and opening balances: figures that no game explains."""

from django.utils.translation import gettext_noop

from club.base.dates import check_day
from club.ledger.models import Adjustment
from club.ledger.month_close import check_open, check_reason
from club.ledger.totals import TotalChanges
from club.members.changes import log_change, write_transaction
from club.members.models import Account, Member
from scoring import Refusal
from scoring.figures import POINTS_PER_PT, STEP, TENTHS_PER_MARK
from scoring.game import MAX_STATED


def adjust(adjustment: Adjustment, by: Account | None, reason: str) -> Adjustment:
    """Checks and saves a new adjustment, and adds it to the totals."""
    _check(adjustment)
    check_reason(reason)
    with write_transaction():
        adjustment.member = Member.objects.get(pk=adjustment.member_id)  # It may be merged by now.
        adjustment.change = log_change("adjustment.added", by, reason, **adjustment.as_logged)
        adjustment.save()
        _move_totals(adjustment, times=1)
    return adjustment


def void_adjustment(pk: int, by: Account | None, reason: str = "") -> None:
    with write_transaction():
        for adjustment in Adjustment.everything.filter(pk=pk, voided=None).select_related("member"):
            data = adjustment.as_logged | {"added": adjustment.change_id}
            adjustment.voided = log_change("adjustment.voided", by, reason, **data)
            adjustment.save(update_fields=["voided"])
            _move_totals(adjustment, times=-1)


def set_stays_out(adjustment: Adjustment, stays_out: bool) -> None:
    """Takes it out of the club's totals, or puts it back. The caller holds the lock, and logs."""
    _move_totals(adjustment, times=-1)
    adjustment.stays_out = stays_out
    adjustment.save(update_fields=["stays_out"])
    _move_totals(adjustment, times=1)


def _check(adjustment: Adjustment) -> None:
    check_day(adjustment.day)
    if not (adjustment.total or adjustment.marks):
        raise Refusal("bad_input", gettext_noop("Give an amount other than zero."), field="total")
    if adjustment.total % STEP:
        raise Refusal("bad_input", gettext_noop("Use at most one decimal."), field="total")
    for field, per_unit in (("total", POINTS_PER_PT), ("marks", TENTHS_PER_MARK)):
        if abs(getattr(adjustment, field)) > MAX_STATED * per_unit:
            sentence = gettext_noop("Use a number from %(least)s to %(most)s.")
            raise Refusal("bad_input", sentence, field=field, least=-MAX_STATED, most=MAX_STATED)


def _move_totals(adjustment: Adjustment, times: int) -> None:
    check_open([adjustment.day])
    changes = TotalChanges()
    changes.add_adjustment(adjustment, times)
    changes.store()
