from club.members.groups import add_group
from club.members.roster import change_member

ROLES = {
    "members:groups": "owner",
    "imports:roster": "owner",
    "exports:roster": "staff",
    "server:cards": "staff",
}


def furnish(text, cast):
    details = {"number": "N1", "group": add_group(f"{text}GROUP", cast.by)}
    change_member(cast.members[0], cast.by, note=f"{text}PRIVATE", **details)
    return {}
