from club.base.text import member_key
from club.members.changes import write_transaction
from club.members.models import Member
from club.members.roster import add_member, find_member


def members_named(names, by):
    """Returns the members with these names, and adds any that are missing."""
    # Most calls name members who are there, and one query finds them all.
    there = Member.objects.filter(key__in=map(member_key, names), is_withdrawn=False)
    known = {member.label: member.current for member in there}
    if known.keys() >= set(names):
        return [known[name] for name in names]
    with write_transaction():
        return [known.get(name) or find_member(name) or add_member(name, by) for name in names]
