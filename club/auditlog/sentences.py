"""The log's filters, and the sentences for the codes of the ledger and the apps below it."""

from django.utils.translation import gettext_lazy, gettext_noop

from club.ledger.models import RuleSet
from club.members.models import Account

# The filter's choices, each with the beginnings of its codes.
KINDS = {
    "games": (
        gettext_lazy("Games and adjustments"),
        ("game.", "adjustment.", "submission.", "hands.", "evening.", "fee.", "pocket.", "past."),
    ),
    "revisions": (
        gettext_lazy("Only corrections and voids"),
        ("game.corrected", "game.voided", "game.reinstated", "game.resettl", "game.recharged"),
    ),
    "members": (gettext_lazy("Members"), ("member.",)),
    "rules": (gettext_lazy("Rules"), ("rules.",)),
    "months": (gettext_lazy("Month close"), ("month.",)),
    "league": (gettext_lazy("Seasons and seating"), ("season.", "team.", "seating.")),
    "tournaments": (gettext_lazy("Tournaments"), ("tournament.",)),
    "settings": (
        gettext_lazy("Settings and accounts"),
        ("club.", "account.", "totals.", "backup.", "link.", "token.", "publishing.", "floor."),
    ),
}
SENTENCES = {
    "game.recorded": gettext_noop("Entered %(games)s."),
    "game.imported": gettext_noop("Imported %(games)s."),
    "game.import_undone": gettext_noop("Undid the import of %(games)s."),
    "game.corrected": gettext_noop("Corrected %(games)s."),
    "game.voided": gettext_noop("Voided %(games)s."),
    "game.reinstated": gettext_noop("Brought back %(games)s."),
    "game.kept_out": gettext_noop("Took %(games)s out of the club’s standings."),
    "game.let_in": gettext_noop("Put %(games)s into the club’s standings."),
    "game.resettled": gettext_noop(
        "Settled %(games)s of %(first)s to %(last)s again, under %(rule_set)s, version %(version)s."
    ),
    "game.resettling_undone": gettext_noop("Put %(games)s back under the rule before."),
    "game.recharged": gettext_noop("Charged %(games)s of %(day)s again, at the present rates."),
    "fee.received": gettext_noop("Received %(fee)s from %(member)s for %(day)s."),
    "fee.given_back": gettext_noop("Gave %(fee)s back to %(member)s for %(day)s."),
    "fee.unticked": gettext_noop("Took back the tick of %(fee)s of %(member)s for %(day)s."),
    "submission.approved": gettext_noop("Approved a game that players sent in."),
    "submission.declined": gettext_noop("Declined a game that players sent in."),
    "adjustment.added": gettext_noop("Adjusted %(member)s by %(amount)s on %(day)s."),
    "adjustment.voided": gettext_noop(
        "Voided the adjustment of %(member)s by %(amount)s on %(day)s."
    ),
    "evening.billed": gettext_noop("Set the room bill of %(day)s to %(bill)s."),
    "evening.noted": gettext_noop("Changed the note of %(day)s."),
    "past.totals_added": gettext_noop("Added past totals (%(count)s) of %(first)s to %(last)s."),
    "past.totals_voided": gettext_noop("Voided past totals (%(count)s) of %(first)s to %(last)s."),
    "past.title_added": gettext_noop("Added a past title of %(member)s."),
    "past.title_voided": gettext_noop("Voided a past title of %(member)s."),
    "past.yakuman_added": gettext_noop("Added a past yakuman of %(member)s."),
    "past.yakuman_voided": gettext_noop("Voided a past yakuman of %(member)s."),
    "month.closed": gettext_noop("Closed %(month)s."),
    "month.reopened": gettext_noop("Reopened %(month)s."),
    "month.terms": gettext_noop("Changed how %(month)s is ranked: %(changed)s."),
    "month.guest": gettext_noop("Made %(member)s a guest in %(month)s."),
    "month.ranked": gettext_noop("Made %(member)s a ranked member in %(month)s."),
    "member.added": gettext_noop("Added %(member)s."),
    "member.withdrawn": gettext_noop("Took back the adding of %(member)s."),
    "member.changed": gettext_noop("Changed %(member)s: %(fields)s."),
    "member.alias_removed": gettext_noop("Removed one of the other names of %(member)s."),
    "member.merged": gettext_noop("Merged %(member)s into %(into)s."),
    "member.unmerged": gettext_noop("Separated %(member)s from %(into)s again."),
    "member.erased": gettext_noop("Erased the name of %(member)s."),
    "rules.added": gettext_noop("Added the rule set %(rule_set)s."),
    "rules.edited": gettext_noop("Made version %(version)s of %(rule_set)s."),
    "rules.made_default": gettext_noop("Made %(rule_set)s the default."),
    "rules.rates_set": gettext_noop("Set the groups’ rates and day rates from %(day)s on."),
    "rules.retired": gettext_noop("Retired the rule set %(rule_set)s."),
    "rules.resumed": gettext_noop("Took the rule set %(rule_set)s into use again."),
    "club.changed": gettext_noop("Changed the settings: %(changed)s."),
    "club.groups_changed": gettext_noop("Changed the list of groups."),
    "club.logo_set": gettext_noop("Changed the logo."),
    "club.logo_removed": gettext_noop("Removed the logo."),
    "club.notice_written": gettext_noop("Changed the next date or the notice."),
    "club.notes_written": gettext_noop("Changed the notes for handing over."),
    "account.added": gettext_noop("Added the account %(account)s (%(role)s)."),
    "account.changed": gettext_noop("Changed the account %(account)s (%(role)s)."),
    "account.password_set": gettext_noop("Set the password of %(account)s."),
    "account.password_reset": gettext_noop("Reset the password of %(account)s from the PC."),
    "account.device_shared": gettext_noop("Made a device a shared one."),
    "link.viewer_replaced": gettext_noop("Replaced the link to the standings."),
    "link.entry_made": gettext_noop("Made a new entry link for players."),
    "link.entry_removed": gettext_noop("Removed the entry link for players."),
    "backup.restored": gettext_noop("Restored a backup."),
    "backup.privacy_kept": gettext_noop("Kept the decisions about privacy made since the backup."),
    "backup.erased_again": gettext_noop("Repeated an erasure that was made after the backup."),
    "totals.rebuilt": gettext_noop("Made the results and totals again from the games."),
}
NAMED = {"rule_set": RuleSet, "account": Account}
