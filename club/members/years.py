"""Changing the club's settings without changing who won the years that have ended."""

from club.members.changes import change_settings, log_change, write_transaction
from club.members.house_rules import has_results_before
from club.members.models import YEAR_KEYS, Account, Club


def has_ended_years(club: Club) -> bool:
    return has_results_before(club.first_day_of_this_year())


def change_from_this_year(by: Account | None, all_years: bool, **values: object) -> Club:
    """As `change_settings`. Ended years keep their days and ranking, unless `all_years`."""
    with write_transaction() as club:
        before = {key: getattr(club, key) for key in YEAR_KEYS}
        last_ended = club.year_of(club.today()) - 1
        is_changed = any(values.get(key, value) != value for key, value in before.items())
        is_kept = any(kept["until"] >= last_ended for kept in club.ended_years)
        if all_years and (club.ended_years or is_changed):
            Club.objects.update(ended_years=[])
            log_change("club.changed", by, changed={"all_years": [False, True]})
        elif is_changed and not is_kept and has_ended_years(club):
            Club.objects.update(ended_years=[*club.ended_years, before | {"until": last_ended}])
        return change_settings(by, **values)
