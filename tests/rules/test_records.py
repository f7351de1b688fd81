import json

import pytest

from spider_daily.rules.cards import parse_card
from spider_daily.rules.errors import Malformed
from spider_daily.rules.records import read_record
from tests.support.deals import EASY

RECORD = {**EASY, "rules": {"undo": True, "deal_on_empty": True}, "actions": ["4>0:1", "deal", "undo"]}
TEXT = json.dumps(RECORD, indent=1)


@pytest.mark.parametrize("typed", ["TH", "th", "10H", "10h", "10♥", " 10 ♥\ufe0f", "t♡"])
def test_a_card_may_be_typed_as_people_type_it(typed):
    assert parse_card(typed) == "TH"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_a_record_opens_however_an_editor_saved_it(encoding):
    edited = (
        TEXT.replace("\n", "\r\n")
        .replace('"TS"', '"10♠"')
        .replace('"KS"', '"ks"')
        .replace('"deal"', '"Deal"')
    )
    assert read_record(edited.encode(encoding)).to_json() == RECORD


def test_a_record_without_rules_has_the_ordinary_ones():
    mode = read_record(json.dumps(EASY).encode()).mode
    assert (mode.undo, mode.deal_on_empty) == (True, False)


def test_one_suit_may_be_any_suit():
    assert read_record(TEXT.replace('S"', 'C"').encode()).layout.stock[0] == "5C"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (TEXT[:200], "cut off"),
        (TEXT.replace(",", "", 1), "not JSON at line 3, column 2"),
        (TEXT.replace('"undo": true', '"undo": "no"'), "rules: may hold only undo and deal_on_empty"),
        (TEXT.replace('"undo": true', '"suits": true'), "rules: may hold only"),
        (TEXT.replace('"variant"', "“variant”"), "curly quotes"),
        (TEXT.replace("spider", "spïder").encode("cp1252"), "save the record as UTF-8"),
        ("[" * 100_000, "nests too deeply"),
        ("{}", "not a game record"),
        (TEXT.replace("actions", "action"), "no field 'action'"),
        (TEXT.replace('"spider"', '"klondike"'), "variant: must be"),
        (TEXT.replace('"suits": 1', '"suits": true'), "suits: must be"),
        (TEXT.replace('"suits": 1', '"suits": 2'), "suits is 2, but the cards are of 1"),
        (TEXT.replace('"6S"', '"1S"', 1), "in column 1, '1S' is not a card"),
        (TEXT.replace('"6S"', '"7S"', 1), "too many 7♠; too few 6♠"),
        (TEXT.replace('"6S",', "", 1), "column 1 must hold 6 cards, not 5"),
        (TEXT.replace('"6S"', "6", 1), "must be a list of texts"),
        (TEXT.replace("4>0:1", "4-0"), "at number 1, '4-0' is not an action"),
        (TEXT + " " * 600_000, "at most 512 KB"),
    ],
    ids=lambda value: value if len(value) < 50 else "",
)
def test_a_faulty_record_gets_a_message_that_names_the_cause(content, cause):
    with pytest.raises(Malformed, match=cause):
        read_record(content if isinstance(content, bytes) else content.encode())
