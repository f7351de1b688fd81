"""From seed to cards. This never changes, so that anyone can check a deal in any language."""

import hashlib
import re
import secrets
import unicodedata

from spider_daily.rules import reasons
from spider_daily.rules.cards import DECK_SIZE, SUITS, deck
from spider_daily.rules.errors import Malformed
from spider_daily.rules.layouts import Layout
from spider_daily.rules.pysol import pysol_layout

MAX_SEED_LENGTH = 128
PYSOL_PREFIX = "pysol:"
_PYSOL_NUMBER = re.compile(r"[1-9][0-9]{0,19}")


def normalise_seed(seed: str | int) -> str:
    if isinstance(seed, int) and not 0 <= seed < 10**MAX_SEED_LENGTH:
        raise Malformed(reasons.SEED_NUMBER(most=MAX_SEED_LENGTH))
    text = unicodedata.normalize("NFC", str(seed).strip(" \t\r\n"))
    if not 1 <= len(text) <= MAX_SEED_LENGTH:
        raise Malformed(reasons.SEED_LENGTH(most=MAX_SEED_LENGTH))
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise Malformed(reasons.SEED_CHARACTERS())
    if text.startswith(PYSOL_PREFIX) and not _PYSOL_NUMBER.fullmatch(text.removeprefix(PYSOL_PREFIX)):
        raise Malformed(reasons.PYSOL_NUMBER(prefix=PYSOL_PREFIX))
    return text


def layout_for(seed: str, suits: int) -> Layout:
    """The cards that a normalised seed deals."""
    if seed.startswith(PYSOL_PREFIX):
        return pysol_layout(int(seed.removeprefix(PYSOL_PREFIX)), suits)
    cards = deck(SUITS[:suits])
    order = sorted(range(DECK_SIZE), key=lambda index: hashlib.sha256(f"{seed}:{index}".encode()).digest())
    return Layout.of(cards[index] for index in order)


def casual_seed() -> str:
    """Short enough to pass on in a link; not for contests."""
    return secrets.token_hex(6)


def secret_seed() -> str:
    """128 bits: the ten face-up cards would single out a shorter seed."""
    return secrets.token_hex(16)


def commitment(contest_id: str, seed: str) -> str:
    return hashlib.sha256(f"{contest_id}:{seed}".encode()).hexdigest()
