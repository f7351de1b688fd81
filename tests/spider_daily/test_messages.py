import json
import pickle
import re

import pytest

import app.main  # noqa: F401  (declares every reason)
from spider_daily.messages import PHRASES, Message, Phrase
from spider_daily.rules import reasons
from spider_daily.rules.errors import Refusal, in_field

pytestmark = pytest.mark.any_database


def test_values_are_shown_as_their_names_say():
    assert str(reasons.FILL_COLUMNS(columns=[0, 4, 9], count=3)) == "Fill columns 1, 5 and 10 before dealing."
    assert str(reasons.NOT_A_CHOICE(choices=["a", "b"])) == "must be a or b"
    assert "too many 10♥; too few A♠ and 2♣" in str(
        reasons.NOT_EIGHT_RUNS(extra_cards=["TH"], missing_cards=["AS", "2C"])
    )


def test_someones_text_is_never_read_as_a_placeholder():
    assert (
        str(in_field("%(cause)s", reasons.NOT_A_PLAY(given="100%")))
        == "%(cause)s: 100% is not a move or a deal"
    )


def test_a_message_survives_json_and_a_refusal_survives_a_pipe():
    message = reasons.ACTION_REFUSED(
        number=2, action="deal", cause=reasons.FILL_COLUMNS(columns=[3], count=1)
    )
    assert Message.from_json(json.loads(json.dumps(message.to_json()))) == message
    assert pickle.loads(pickle.dumps(Refusal("empty_column", message, (3,)))).message == message


def test_a_name_belongs_to_one_phrase():
    with pytest.raises(ValueError, match="two phrases"):
        Phrase("stock_empty", "Something else.")


def test_a_plural_has_its_singulars_placeholders():
    for reason in PHRASES.values():
        singular, plural = (
            set(re.findall(r"%\((\w+)\)s", text)) for text in (reason.text, reason.plural or reason.text)
        )
        assert singular <= plural, reason.name


def test_a_refusal_names_its_reason_and_values(me):
    refusal = me.refusal("POST", f"/games/{me.deal(seed='spider')['id']}/move", {"from": 0, "to": 1})
    assert (refusal["reason"], refusal["values"]) == (
        "needs_number",
        {"card": "8C", "onto_card": "4D", "rank": 9},
    )
    assert refusal["detail"] == str(Message.from_json(refusal))


@pytest.mark.parametrize(
    ("body", "field", "cause", "detail"),
    [
        ({"suits": 3}, "suits", "not_a_choice", "suits: must be 1, 2 or 4"),
        ({"duration_s": 1}, "duration_s", "too_small", "duration_s: must be at least 30"),
        ({"duration_s": "long"}, "duration_s", "not_whole_number", "duration_s: must be a whole number"),
        ({"rules": {"undo": 0}}, "rules.undo", "not_boolean", "rules.undo: must be true or false"),
    ],
)
def test_a_bad_field_is_named_in_the_values(me, body, field, cause, detail):
    refusal = me.refusal("POST", "/contests", body)
    assert (refusal["values"]["field"], refusal["values"]["cause"]["reason"], refusal["detail"]) == (
        field,
        cause,
        detail,
    )
