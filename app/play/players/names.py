"""Names in any script, and when two of them are the same name."""

import secrets
import unicodedata

import regex

from app.core import reasons
from spider_daily.rules.errors import Malformed

MIN_NAME_LENGTH = 1
MAX_NAME_LENGTH = 24
MAX_TYPED_LENGTH = 200

# The blank Braille pattern is not ignorable to Unicode, but shows as nothing.
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]")
# Persian and Indic spelling and emoji need the joiners and variation selectors.
_SHAPING = regex.compile(r"[\u200c\u200d\p{Variation_Selector}]")
_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Cs}\p{Co}\p{Cn}]")
_SHOWS_ALONE = regex.compile(r"[^\s\p{M}]")
_TOWER_OF_MARKS = regex.compile(r"\p{M}{5}")

_ADJECTIVES = (
    "Amber", "Bold", "Brisk", "Calm", "Clever", "Copper", "Dusky", "Eager", "Gentle", "Golden", "Jolly", "Keen",
    "Lucky", "Merry", "Misty", "Nimble", "Patient", "Quiet", "Scarlet", "Silver", "Steady", "Swift", "Velvet",
)  # fmt: skip
_NOUNS = (
    "Beetle", "Cricket", "Firefly", "Huntsman", "Jumper", "Ladybird", "Lynx", "Mantis", "Mayfly", "Moth",
    "Recluse", "Silkworm", "Spinner", "Tarantula", "Weaver",
)  # fmt: skip


def clean_name(typed: str, longest: int = MAX_NAME_LENGTH) -> str:
    """The name as it is shown: NFC, single spaces, and nothing that could reorder or hide text."""
    visible = _INVISIBLE.sub(lambda found: found[0] if _SHAPING.match(found[0]) else "", typed)
    name = unicodedata.normalize("NFC", " ".join(visible.split()))
    if not is_printable(name) or _TOWER_OF_MARKS.search(name):
        raise Malformed(reasons.NAME_CHARACTERS())
    if len(_SHOWS_ALONE.findall(_INVISIBLE.sub("", name))) < MIN_NAME_LENGTH or len(name) > longest:
        raise Malformed(reasons.NAME_LENGTH(fewest=MIN_NAME_LENGTH, most=longest))
    return name


def is_printable(text: str) -> bool:
    """Not `str.isprintable`, whose Unicode tables are older and refuse new emoji."""
    return not _UNPRINTABLE.search(text)


def name_key(name: str) -> str:
    """Equal for names that differ only by case, Unicode form or invisible characters."""
    plain = unicodedata.normalize("NFKD", _INVISIBLE.sub("", name))
    return " ".join(unicodedata.normalize("NFKC", plain.casefold()).split())


def made_up_name(digits: int) -> str:
    number = 10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))
    return f"{secrets.choice(_ADJECTIVES)} {secrets.choice(_NOUNS)} {number}"


def is_made_up(name: str) -> bool:
    match name.split():
        case [adjective, noun, number]:
            return adjective in _ADJECTIVES and noun in _NOUNS and number.isdecimal()
    return False
