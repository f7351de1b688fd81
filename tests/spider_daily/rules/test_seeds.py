import hashlib

import pytest

from spider_daily.rules.errors import Malformed
from spider_daily.rules.seeds import commitment, layout_for, normalise_seed, secret_seed


def face_up(layout):
    return " ".join(column[-1] for column in layout.columns)


def test_a_seed_always_deals_the_same_cards():
    layout = layout_for("spider", 4)
    assert face_up(layout) == "8C 4D 8S 9C JD 9D QH QS 4C QC"
    assert " ".join(layout.next_row(5)) == "6H 4C 3H TH 7H 3D 8H 3C 4S 8S"


@pytest.mark.parametrize(
    ("number", "suits", "cards", "digest"),
    [
        (1001, 1, "TC 8C 7C 7C TC KC 8C 6C KC 4C", "b3f7e3bd8818e751"),
        (4001, 4, "8D 9C 2S QD 4S TH 5D TH 2C KH", "3772bc5f11b2cd15"),
        (31999, 4, "AS TH 6H JD AD KD QC 6S JD 8D", "a6f0ceb6ae22955f"),
        (32000, 4, "3S AC 3H 3D 5S 2C 5C 5S QS 9S", "760443ff7b605f07"),
        (34000, 2, "QC 5C 2H TH TH QH AH 8C 3H 7C", "09f3a12d117d82a6"),
        (99999999999999999999, 4, "TS QD QH 5D 2D TH TH 8H KD QS", "81d6ccce494fcf36"),
    ],
)
def test_a_pysol_number_always_deals_the_same_cards(number, suits, cards, digest):
    layout = layout_for(normalise_seed(f"pysol:{number}"), suits)
    assert (face_up(layout), hashlib.sha256(layout.text.encode()).hexdigest()[:16]) == (cards, digest)


@pytest.mark.parametrize(
    ("given", "seed"),
    [(" \t a b\r\n", "a b"), ("a\u0308", "ä"), (0, "0"), (12345, "12345"), ("x" * 128, "x" * 128)],
)
def test_a_seed_is_trimmed_and_normalised(given, seed):
    assert normalise_seed(given) == seed


@pytest.mark.parametrize(
    "given",
    [
        "",
        " ",
        "x" * 129,
        "a\0b",
        "a\nb",
        "\ud800",
        -1,
        10**128,
        "pysol:",
        "pysol:0",
        "pysol:012",
        "pysol:١",
        "pysol:" + "9" * 21,
    ],
    ids=ascii,
)
def test_other_seeds_are_refused(given):
    with pytest.raises(Malformed):
        normalise_seed(given)


def test_a_contests_seed_has_128_bits():
    assert len(bytes.fromhex(secret_seed())) == 16


def test_a_commitment_is_the_hash_of_the_contest_and_its_seed():
    assert commitment("2026-12-25-spider-2", "abc") == hashlib.sha256(b"2026-12-25-spider-2:abc").hexdigest()
