"""What the sheet's scripts say. Where the server says the same, it is the same message."""

import re

from django.utils.translation import gettext as _
from django.utils.translation import ngettext


def words() -> dict[str, str]:
    """With each %(blank)s as {blank}, which `say` in club.js fills in."""
    said = _picker() | _faults() | _questions() | _outbox() | _evenings() | _handing_in()
    return {key: re.sub(r"%\((\w+)\)s", r"{\1}", text) for key, text in said.items()}


def _picker() -> dict[str, str]:
    return {
        "guestNumber": _("Guest %(number)s"),
        "member": _("Member %(number)s"),
        "player": _("Player %(number)s"),
    }


def _faults() -> dict[str, str]:
    return {
        "problem": _("%(name)s: %(problem)s"),
        "sticks": _("Sticks left on the table"),
        "future": _("That day has not come yet."),
        "ruleGone": _("The rule “%(name)s” is no longer there. Choose one."),
        "memberGone": _("%(name)s is no longer among the members. Choose again."),
        "noPlayers": _("Choose the players."),
        "noFigures": _("Type the points. One may be left blank."),
        "noPlaces": _("Tap the players in the order in which they finished."),
        "countsPoints": _("This rule counts the points, so a finishing order alone is not enough."),
        "notNumber": _("“%(text)s” is not a number."),
        "notWhole": _("Use a whole number."),
        "range": _("Use a number from %(least)s to %(most)s."),
        "notHundreds": _("Type points in hundreds or in full: 423 or 42300."),
        "leaves": _("That leaves %(points)s for the last player. If it is right, type it."),
        "chips": _("The chips must add up to zero, but add up to %(sum)s."),
        "ownDiscard": _("A yakuman's winner can't also be its discarder."),
        "wonAHand": _("A yakuman's winner has won a hand, so can't be yakitori."),
        "noEvent": _("This rule has no event “%(name)s”."),
        "paysSelf": _("A player can't pay themselves for “%(name)s”."),
        "nobodyPays": _("Nobody pays for “%(name)s”, so it can't be from a player."),
        "openTie": _("Say who sat nearer the first dealer."),
        "whichDay": _("Say which day this game was played on."),
    }


def _questions() -> dict[str, str]:
    return {
        "short": _("The total is %(gap)s points short of %(total)s."),
        "over": _("The total is %(gap)s points over %(total)s."),
        "saveAnyway": _("Save it although it doesn’t add up"),
        "sticksLeft": _("Sticks left on the table: %(sticks)s"),
        "sticksToDealer": _(
            "If sticks were left on the table, add them to the last dealer’s points."
        ),
        "sticksToOwners": _("If sticks were left on the table, add each to its owner’s points."),
        "blankLeaves": _("The blank leaves %(name)s with nothing or less. Check the scores."),
        "checkScores": _("Check that the scores were read as you meant them."),
        "theseAreRight": _("These are right"),
        "twin": _("This phone already has a game with the same players and points."),
        "anotherGame": _("This is another game"),
        "tie": _("Equal points: who sat nearer the first dealer?"),
        "sharePlace": _("Not known: share the place"),
        "dice": _("Tied tops: who won the dice for the odd unit?"),
        "noDice": _("No dice"),
        "whoBusted": _("Who busted %(name)s?"),
        "theTop": _("The top"),
        "dayStood": _(
            "The date has stood at %(day)s since before today. When was this game played?"
        ),
        "today": _("Today"),
        "workedOut": _("The blank is worked out. Type it to check the total."),
        "tapPlace": _("Tap a place to take it back."),
        "totalRight": _("The total is right."),
        "auto": _("auto"),
    }


def _outbox() -> dict[str, str]:
    return {
        "saved": _("Saved on this phone"),
        "corrected": _("The game was corrected."),
        "notSaved": _("Not saved: %(why)s"),
        "undone": _("Taken back. It no longer counts."),
        "soFar": _("so far %(total)s"),
    }


def _evenings() -> dict[str, str]:
    return {
        "game": ngettext("%(count)s game", "%(count)s games", 1),
        "games": ngettext("%(count)s game", "%(count)s games", 2),
        "players": _("Games of %(players)s players"),
        "gameNumber": _("Game %(number)s of the evening"),
        "voided": _("Voided"),
        "correct": _("Correct"),
        "void": _("Void it"),
        "reinstate": _("Count it again"),
        "askVoid": _("Void this game? It will no longer count."),
        "remove": _("Remove this evening from the phone"),
        "askRemove": _("Remove this evening from the phone? Its games stay in Jancho."),
        "askRemoveShared": _("Remove this evening only once it is in Jancho. Go ahead?"),
        "askRemoveUnshared": _("This evening has not been handed in, and will be lost. Go ahead?"),
    }


def _handing_in() -> dict[str, str]:
    return {
        "inLedger": _("In Jancho"),
        "inLedgerHint": _("Jancho has all of these games."),
        "waiting": _("Waiting for approval"),
        "waitingHint": _("Sent. It counts once the staff approve it."),
        "shared": _("Shared"),
        "sharedHint": _("It counts once it is pasted into Jancho. Sharing it again does no harm."),
        "notHandedIn": _("Not handed in"),
        "shareHint": _("When the evening is over, share it with whoever keeps the club’s records."),
        "shareAgainHint": _(
            "It has changed since it was shared. Share it again: nothing counts twice."
        ),
        "sendsHint": _("The games go to Jancho by themselves when there is a signal."),
        "lookHint": _("Some of these games need a look before Jancho takes them."),
        "look": _("Look at them in Jancho"),
        "signIn": _("Sign in"),
        "shareMessage": _("Share as a message"),
        "copyMessage": _("Copy as a message"),
        "shareFile": _("As a file"),
        "copied": _("Copied. Paste it into a message, or into Jancho."),
        "downloaded": _("The file is among this device’s downloads."),
        "notShared": _("That didn’t work. Try the other button."),
        "pasteThis": _(
            "To record it, paste this whole message into Jancho: Menu, Pocket score sheet."
        ),
    }
