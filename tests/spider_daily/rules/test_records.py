import json

import pytest

from spider_daily.rules.cards import parse_card
from spider_daily.rules.errors import Malformed
from spider_daily.rules.history import MAX_ACTIONS
from spider_daily.rules.records import read_record
from spider_daily.rules.seeds import layout_for
from tests.support.deals import EASY, EASY_WIN, as_solvitaire

RECORD = {**EASY, "rules": {"undo": True, "deal_on_empty": True}, "actions": ["4>0:1", "deal", "undo"]}
TEXT = json.dumps(RECORD, indent=1)
SOLVITAIRE = json.dumps(as_solvitaire(layout_for("spider", 4)))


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


@pytest.mark.parametrize(
    "pasted",
    ["```json\n%s\n```\n", "Can {this} be won? [I think so]\n%s", "# lost\n~~~\n%s\n~~~\nThanks :-}", "`%s`"],
)
def test_a_record_opens_with_a_fence_or_a_comment_around_it(pasted):
    assert read_record((pasted % TEXT.replace("\n ", "\n\u00a0")).encode("utf-16")).to_json() == RECORD


@pytest.mark.parametrize("suits", [1, 2, 4])
def test_a_solvitaire_deal_opens_as_the_same_cards_with_its_suits_counted(suits):
    record = read_record(json.dumps(as_solvitaire(layout_for("spider", suits))))
    assert (record.layout, record.mode.slug) == (layout_for("spider", suits), f"spider-{suits}")


def test_a_solvitaire_deal_is_dealt_from_the_end_of_its_stock_and_may_number_its_ranks():
    assert SOLVITAIRE.endswith('"10H", "3H", "4C", "6H"]}')
    numbered = SOLVITAIRE.replace('"ad"', '"1d"').replace('"KH"', '"13H"').replace('"qs"', '"12s"')
    record = read_record(numbered.replace("{", '{"variant": "black_widow", "foundations": [], '))
    assert record.layout.stock[:4] == ["6H", "4C", "3H", "TH"]
    assert (record.layout, record.mode.slug) == (layout_for("spider", 4), "black-widow-4")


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
        ('{"layout": ' + "[" * 100_000, "nests too deeply"),
        ("3>7:2 deal", "holds no game record"),
        (f"```json\n{TEXT[:-2]}\n```", "cut off"),
        ("My game:\n" + TEXT.replace(",", "", 1), "not JSON at line 4, column 2"),
        (f"{SOLVITAIRE}\nor\n{TEXT}", "a second record begins at line 3"),
        (f"[{SOLVITAIRE},\n{SOLVITAIRE}]", "a second record begins at line 2"),
        (json.dumps(EASY) + ',\n"actions": ["deal"]}', "'actions' at line 2 is outside the record"),
        (TEXT[1:], "outside the record"),
        (TEXT.replace('"rules"', '"actions": [], "rules"'), "'actions' is given twice"),
        (SOLVITAIRE.replace("{", '{"layout": {}, '), "both a layout and Solvitaire’s"),
        (SOLVITAIRE.replace("{", '{"foundations": ["AS"], '), "foundations: must be empty"),
        (SOLVITAIRE.replace('"ad"', '"AD"', 1).replace('"8C"', '"8c"', 1), "column 1 has a face-down card"),
        (SOLVITAIRE.replace('"ad"', '"14d"'), "tableau piles: in column 1, '14d' is not a card"),
        (SOLVITAIRE.replace('"ad"', "7"), "must be a list of texts"),
        (SOLVITAIRE.replace('"stock"', '"stok"'), "no field 'stok'"),
        ('{"tableau piles": [["AS"], ["2S"]]}', "must be 10 columns, not 2"),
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


def test_a_record_may_have_as_many_actions_as_a_game_and_no_more():
    assert len(read_record(EASY | {"actions": ["deal"] * MAX_ACTIONS}).actions) == MAX_ACTIONS
    with pytest.raises(Malformed, match="at most 10,000"):
        read_record(EASY | {"actions": ["deal"] * (MAX_ACTIONS + 1)})


@pytest.mark.parametrize(
    "typed",
    [
        {"suits": "1"},
        {"suits": " 1 ", "variant": "Spider"},
        {"Suits": 1.0, "Rules": {"Undo": "TRUE", "deal on empty": "false"}},
        {"suits": 1, "actions": ", ".join(EASY_WIN[:3])},
    ],
)
def test_a_record_as_people_type_it_is_the_clean_one(typed):
    clean = {"layout": EASY["layout"], "actions": EASY_WIN[:3]}
    assert read_record(json.dumps(clean | typed)) == read_record(clean | {"suits": 1})


@pytest.mark.parametrize(
    ("typed", "cause"), [({"suits": "one"}, "suits: "), ({"suits": 1, "SUITS": 2}, "'SUITS'")]
)
def test_what_cannot_be_read_so_is_named(typed, cause):
    with pytest.raises(Malformed, match=cause):
        read_record(json.dumps({"layout": EASY["layout"]} | typed))
