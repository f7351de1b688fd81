"""Deals in the JSON of the solver Solvitaire. Lower case is face down there, and the stock is dealt from its end."""

import re
from collections.abc import Mapping
from typing import Any

from spider_daily.rules import reasons
from spider_daily.rules.cards import DECK_SIZE, parse_card
from spider_daily.rules.errors import Malformed, in_field, located
from spider_daily.rules.layouts import COLUMNS
from spider_daily.rules.modes import SUIT_COUNTS

_PILES = "tableau piles"
_OTHER_PLACES = ("foundations", "waste", "reserve", "cells")
_NUMBERED_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}
_NUMBERED = re.compile(r"^1[123]?(?=[A-Za-z]$)")


def from_solvitaire(fields: Mapping[str, Any]) -> Mapping[str, Any]:
    """The same deal with a record's fields. Anything else is returned as it is."""
    if _PILES not in fields:
        return fields
    if "layout" in fields:
        raise Malformed(reasons.TWO_LAYOUTS())
    if used := [place for place in _OTHER_PLACES if fields.get(place)]:
        raise Malformed(in_field(used[0], reasons.NOT_AN_OPENING()))
    with located(reasons.INVALID_FIELD, field=_PILES):
        columns = _columns(fields[_PILES])
    with located(reasons.INVALID_FIELD, field="stock"):
        stock = _cards(fields.get("stock", []))[::-1]
    # The file does not say how many suits it has. Three are a fault that the layout's check names.
    suits = len({card[1] for pile in (*columns, stock) for card in pile})
    others = {name: value for name, value in fields.items() if name not in (_PILES, "stock", *_OTHER_PLACES)}
    layout = {"columns": columns, "stock": stock}
    return {"suits": suits if suits in SUIT_COUNTS else 4, **others, "layout": layout}


def _columns(piles: object) -> list[list[str]]:
    if not isinstance(piles, list):
        raise Malformed(reasons.NOT_TEXTS())
    if len(piles) != COLUMNS:
        raise Malformed(reasons.COLUMN_COUNT(wanted=COLUMNS, given=len(piles)))
    columns = []
    for column, pile in enumerate(piles):
        with located(reasons.IN_COLUMN, column=column):
            columns.append(_cards(pile))
        if pile and pile[0].isupper() and pile[-1].islower():
            raise Malformed(reasons.PILE_UPSIDE_DOWN(column=column))
    return columns


def _cards(pile: object) -> list[str]:
    if not isinstance(pile, list) or not all(isinstance(card, str) for card in pile):
        raise Malformed(reasons.NOT_TEXTS())
    if len(pile) > DECK_SIZE:
        raise Malformed(reasons.TOO_MANY_CARDS(most=DECK_SIZE))
    return [parse_card(_NUMBERED.sub(lambda rank: _NUMBERED_RANKS[rank[0]], card)) for card in pile]
