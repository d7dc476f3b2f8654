"""Whom each name in a file means."""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from itertools import chain, count

from django.utils.translation import gettext, gettext_noop

from club.base.text import check_line, check_name, member_key, search_key
from club.imports.cells import name_key
from club.imports.headings import is_guest
from club.imports.online.handles import Handle, is_handle_key
from club.members.models import MAX_NAME, Alias, Member
from club.members.roster import (
    aliases_of,
    find_member,
    members_by_id,
    other_spellings,
    search_members,
)
from scoring import Refusal

_MOST_COMPARED = 500  # new names for which look-alikes are sought
_MOST_OFFERED = 100
_MOST_SLIPS = 2  # games under a name that may be a slip of the pen
_HONORIFIC = re.compile(r"(?<=.)(?:さん|くん|君|ちゃん|氏|様|さま|殿|先生|先輩|[部課社会]長)$")


@dataclass(eq=False)
class Person:
    name: str
    member: Member | None  # None for someone new
    aliases: dict[str, str] = field(default_factory=dict)  # to remember: spellings, by their keys
    games: int = 0
    total: int = 0  # points
    is_marked_guest: bool = False  # by the file
    is_marked_staff: bool = False

    @property
    def is_guest(self) -> bool:
        if self.member:
            return self.member.is_guest
        return self.is_marked_guest or is_guest(self.name)

    @property
    def has_new_aliases(self) -> bool:
        return any(is_handle_key(key) or not find_member(x) for key, x in self.aliases.items())


class People:
    """`same_as` says whom a name, a handle, its account or its key means.

    For a handle, "" means someone new, even if a member has that name.
    """

    def __init__(self, same_as: Mapping[str, str]) -> None:
        self.answers = same_as
        self.untied: dict[str, tuple[Handle, str]] = {}  # by key, with whom each is taken for
        self.close: dict[str, list[str]] = {}  # new names, of which the user must say who they are
        self._same_as = {name_key(name): meant for name, meant in same_as.items() if meant}
        self._found: dict[Hashable, Person | Refusal] = {}
        self._by_member: dict[int, Person] = {}
        self._by_handle: dict[str, Person] = {}
        self._new: dict[str, Person] = {}

    def __iter__(self) -> Iterator[Person]:
        named = (each for each in self._found.values() if isinstance(each, Person))
        return iter(dict.fromkeys([*named, *self._by_member.values()]))

    def named(self, name: str) -> Person:
        key = (name.key, name.written) if isinstance(name, Handle) else name_key(name)
        if key not in self._found:
            try:
                self._found[key] = (
                    self._behind(name) if isinstance(name, Handle) else self._find(name)
                )
            except Refusal as refusal:
                self._found[key] = refusal
        found = self._found[key]
        if isinstance(found, Refusal):
            raise found.with_traceback(None)
        return found

    def identify(self, name: str) -> object:
        """The same for all names of one person, also where the name can't be a member's."""
        with suppress(Refusal):
            return self.named(name)
        return name_key(name)

    def of_member(self, member: Member) -> Person:
        return self._by_member.setdefault(member.pk, Person(member.label, member))

    def question(self, groups: Iterable[Collection[Person]]) -> str:
        """Asks about new names that are close to others. Two in one group are two people."""
        met = defaultdict[Person, set[str]](set)
        for group in groups:
            for person in (each for each in group if not each.member):
                met[person].update(each.name for each in group)
        alike = look_alikes((each for each in self if each in met), only_close=True)
        players = [each for each in self if each.games]
        rare = {each for each in players if each.games <= _MOST_SLIPS}
        rare = rare if 3 * len(rare) <= len(players) else set()  # Among many, it is no sign.
        for person in (each for each in met if each.name in alike):
            slips = (x.name for x in players if _is_slip(person, x)) if person in rare else ()
            if others := [x for x in (*alike[person.name], *slips) if x not in met[person]]:
                self.close[person.name] = others
        said = set(map(name_key, self.answers))
        names = ", ".join([name for name in self.close if name_key(name) not in said][:20])
        sentence = gettext("Say whether these are new members or other spellings: %(names)s.")
        return names and sentence % {"names": names}

    def remarks(self, new: Iterable[Person]) -> Iterator[str]:
        """For the commands, which have no list to choose from."""
        sentence = gettext("“%(name)s” is new, but looks like: %(names)s. If so, use --same.")
        for name, alike in (look_alikes(new) | self.close).items():
            if alike:
                yield sentence % {"name": name, "names": ", ".join(alike)}

    def offers(self, alike: Mapping[str, list[str]]) -> list[tuple[str, list[str], str, bool]]:
        """Each new name, whom it may mean, who was chosen, and whether an answer is needed."""
        said, close = self.answers, self.close
        skipped = {each.name for each in self if self.untied.keys() & each.aliases}
        skipped |= {str(handle) for handle, _meant in self.untied.values()}  # They have a list.
        names = {x: [meant] for x, meant in said.items() if not is_handle_key(x)} | dict(alike)
        rows = [
            (x, list(dict.fromkeys([*close.get(x, ()), *meant])), said.get(x, ""), x in close)
            for x, meant in names.items()
            if (meant or x in close) and x not in skipped
        ]
        return sorted(sorted(rows, key=lambda row: not any(row[2:]))[: _MOST_OFFERED + len(said)])

    def _find(self, name: str) -> Person:
        # Taken out first, so that two names that are said to mean each other end somewhere.
        meant = self._same_as.pop(name_key(name), "")
        if meant and name_key(meant) != name_key(name):
            same = self._new[member_key(name)] = self.named(meant)
            same.aliases[member_key(name)] = name
            return same
        if person := self._called(name):
            return person
        alike = (each for each in self._same_as if member_key(each) == member_key(name))
        return self.named(other) if (other := next(alike, "")) else self._add(name)

    def _called(self, name: str) -> Person | None:
        member = find_member(name)
        return self.of_member(member) if member else self._new.get(member_key(name))

    def _add(self, name: str, *, is_anyone: bool = False) -> Person:
        check_name(name, "players", MAX_NAME)
        return self._new.setdefault(member_key(name), Person(name, None, is_marked_guest=is_anyone))

    def _behind(self, handle: Handle) -> Person:
        check_line(handle.written, "players", 2 * MAX_NAME)
        # Imported as a sheet, an export made a member of each "[JP][number]nickname".
        as_written = self._called(handle.written) if handle.written != handle.account else None
        if handle.key not in self._by_handle:
            if not (person := self._tied(handle)):
                person = as_written or self._untied(handle)
                person.aliases[handle.key] = str(handle)
            self._by_handle[handle.key] = person
        return as_written or self._by_handle[handle.key]

    def _tied(self, handle: Handle) -> Person | None:
        if not (tie := Alias.objects.filter(key=handle.key).select_related("member").first()):
            return None
        person, meant = self.of_member(tie.member.current), self._answer(handle)
        if meant and self._called(meant) is not person:
            sentence = gettext_noop(
                "“%(name)s” is already tied to %(member)s. Remove it on their page first."
            )
            raise Refusal("bad_input", sentence, name=str(handle), member=person.name)
        return person

    def _untied(self, handle: Handle) -> Person:
        if (meant := self._answer(handle)) is None:
            person = self._namesake(handle)
            meant = person.name if person else ""
        else:
            person = None
        if not handle.is_guest:
            self.untied[handle.key] = handle, meant
        if meant:
            return person or self.named(meant)
        numbered = chain([str(handle)], (f"{handle} {number}" for number in count(2)))
        return self._add(next(filter(self._is_free, numbered)), is_anyone=handle.is_guest)

    def _answer(self, handle: Handle) -> str | None:
        names = (handle.key, handle.account, str(handle))
        answered = (name for name in names if name in self.answers)
        said = max(answered, key=lambda name: bool(self.answers[name]), default=None)
        others = (
            str(each) for each, _meant in self.untied.values() if each.service == handle.service
        )
        if said not in (None, handle.key, handle.account) and said in others:
            sentence = gettext_noop("Two accounts are called “%(name)s”. Give the number instead.")
            raise Refusal("ambiguous_name", sentence, name=said)
        return None if said is None else self.answers[said]

    def _namesake(self, handle: Handle) -> Person | None:
        """Whoever has that name, unless they have another account there, or it is anyone's."""
        with suppress(Refusal):
            if person := self._called(str(handle)):
                stored = aliases_of(person.member) if person.member else ()
                keys = (*person.aliases, *(each.key for each in stored))
                has_account = any(key.startswith(f"{handle.service} ") for key in keys)
                return None if has_account or handle.is_guest > person.is_guest else person
        return None

    def _is_free(self, name: str) -> bool:
        check_name(name, "players", MAX_NAME)
        with suppress(Refusal):  # Several members have it.
            return not self._called(name)
        return False


def look_alikes(new: Iterable[Person], *, only_close: bool = False) -> dict[str, list[str]]:
    """For each new name, the members and other new names that it may be a spelling of.

    Close ones differ only in an honorific, a sign or a letter's form, or one is part of the other.
    """
    new = sorted((each for each in new if not each.is_guest), key=lambda person: -person.games)
    texts = _texts_with_letters_of([each.name for each in new])
    known, by_part, found = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list), {}
    by_letter = defaultdict[str, set[str]](set)
    # The commoner spelling comes first, and is offered to the rarer.
    for at, (text, label) in enumerate([*texts, *((x.name, x.name) for x in new)], -len(texts)):
        key, parts = _bare(text), _parts(text)
        if at >= 0:
            near = _near(key, by_letter) if at < _MOST_COMPARED and not only_close else []
            labels = chain(*(known.get(each, ()) for each in (key, *parts, *near)), by_part[key])
            found[text] = list(dict.fromkeys(labels))
        known[key].append(label)
        for part in parts:
            by_part[part].append(label)
        for letter in key:
            by_letter[letter].add(key)
    return found


def _texts_with_letters_of(names: list[str]) -> list[tuple[str, str]]:
    """Members' spellings with their labels, without most that share no letter with these names."""
    letters = {
        letter for name in names for letter in search_key(_bare(name) + "".join(_parts(name)))
    }
    if not letters:
        return []
    listed = search_members()
    alike = listed.filter(search__regex=f"[{''.join(map(re.escape, letters))}]").in_bulk()
    own = [(x, m.label) for m in alike.values() for x in (m.name, m.reading, m.nickname) if x]
    others = [(pk, x) for pk, x in other_spellings() if letters.intersection(search_key(x))]
    bearers = members_by_id(pk for pk, _text in others)
    return own + [(x, bearers[pk].label) for pk, x in others]


def _near(key: str, by_letter: Mapping[str, set[str]]) -> list[str]:
    """A key that is three quarters alike lacks at most 40% of this one's letters."""
    rarest_first = sorted((by_letter.get(letter, set()) for letter in key), key=len)
    candidates = set[str]().union(*rarest_first[: len(key) * 2 // 5 + 1])
    return get_close_matches(key, candidates, n=3, cutoff=0.75)


def _bare(name: str) -> str:
    return _HONORIFIC.sub("", re.sub(r"[\W_]", "", search_key(name))) or name


def _is_slip(rare: Person, regular: Person) -> bool:
    """True if only one letter differs, as in 渡部 and 渡辺."""
    changed = [a + b for a, b in zip(rare.name, regular.name, strict=False) if a != b]
    is_near = len(rare.name) == len(regular.name) > len(changed) == 1 and changed[0].isalpha()
    return is_near and regular.games > 2 * rare.games + 1


def _parts(name: str) -> list[str]:
    """Its words, beginnings and ends. A number is never cut: Player 1 is no part of Player 12."""
    key = _bare(name)
    cuts = [at for at in range(1, len(key)) if not key[at - 1 : at + 1].isdigit()]
    ends = (key[at:] for at in cuts if at < len(key) - 1)  # 林 is no part of 小林.
    return [*(key[:at] for at in cuts), *ends, *map(_bare, re.findall(r"\w+", name))]
