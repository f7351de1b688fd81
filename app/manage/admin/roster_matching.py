"""Which enrolled people the lines of a list could mean. Where that is not certain, the organiser chooses."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from operator import attrgetter
from typing import NamedTuple

import regex
from rapidfuzz import fuzz, process

from app.manage.admin.enrolments import Enrolled
from app.play.players.names import name_key

# Out of 100. "Jon Smiht" and "Jon Smith" score 89, and a first name scores 100 with the whole name.
_SIMILAR_FROM = 80
_MOST_SUGGESTED = 8


class Match(NamedTuple):
    candidates: list[Enrolled]
    """The likeliest first. With none, the line is a new person."""
    certain: bool = False
    """The line means its one candidate."""


def match_lines(lines: Mapping[int, Sequence[str]], enrolled: Sequence[Enrolled]) -> dict[int, Match]:
    """`lines` has the spellings of each line's name, by line number; the first is as written.

    A line is certain if one person has its name, no other line has that person's, and most of the list is from
    that person's league. Otherwise it may be a namesake from another class.
    """
    by_name = defaultdict(list)
    for person in enrolled:
        for key in person.name_keys:
            by_name[key].append(person)
    named = {
        number: list(dict.fromkeys(person for name in spellings for person in by_name[name_key(name)]))
        for number, spellings in lines.items()
    }
    lines_naming = Counter(person for people in named.values() for person in people)
    sizes = Counter(person.group for person in enrolled)
    found = Counter(person.group for person in lines_naming)
    # How much each group has in common with the list, as a share of the smaller of the two.
    overlap = {group: count / min(len(lines), sizes[group]) for group, count in found.items()}

    def is_certain(people: list[Enrolled]) -> bool:
        if len(people) != 1 or lines_naming[people[0]] > 1:
            return False
        return found[people[0].group] > 1 and overlap[people[0].group] > 0.5

    certain = {number: people[0] for number, people in named.items() if is_certain(people)}
    placed = set(certain.values())
    others = {person: _plain(person.listed_name) for person in enrolled if person not in placed}
    missing = _missing_from_list(enrolled, lines_naming) if len(lines) > 1 else set()

    matches = {number: Match([person], certain=True) for number, person in certain.items()}
    for number in lines.keys() - certain.keys():
        name, exact = lines[number][0], named[number]
        exact.sort(key=lambda each: name_key(each.listed_name) != name_key(name))
        suggested = [
            each for each in _suggested(name, others, set() if exact else missing) if each not in exact
        ]
        matches[number] = Match(exact + suggested[:_MOST_SUGGESTED])
    return matches


def _missing_from_list(enrolled: Sequence[Enrolled], listed: Collection[Enrolled]) -> set[Enrolled]:
    """Those left out of a league or an upload of which at least half is listed. A line may be their new name."""
    missing: set[Enrolled] = set()
    for key in attrgetter("group"), attrgetter("enrolled_at"):
        sizes, found = Counter(map(key, enrolled)), Counter(map(key, listed))
        missing.update(each for each in enrolled if 2 * found[key(each)] >= sizes[key(each)])
    return missing.difference(listed)


def _suggested(name: str, people: dict[Enrolled, str], missing: set[Enrolled]) -> list[Enrolled]:
    """Those of `people` with a similar name, and then the `missing` ones, each in order of similarity."""
    plain = _plain(name)
    scored = process.extract(
        plain, people, scorer=fuzz.token_set_ratio, score_cutoff=_SIMILAR_FROM, limit=None
    )
    similar = [person for other, _, person in scored if not _numbered_apart(plain, other)]
    rest = sorted(missing.difference(similar), key=lambda each: (-fuzz.ratio(plain, people[each]), each.name))
    return similar + rest


def _numbered_apart(one: str, other: str) -> bool:
    """Whether they have different numbers, as "Pupil 11" and "Pupil 12" do. That is no misspelling."""
    numbers = [regex.findall(r"\d+", name) for name in (one, other)]
    return all(numbers) and numbers[0] != numbers[1]


def _plain(name: str) -> str:
    """Without case, accents and punctuation."""
    unaccented = regex.sub(r"\p{M}", "", unicodedata.normalize("NFKD", name.casefold()))
    return " ".join(regex.findall(r"\w+", unaccented))
