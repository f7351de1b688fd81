"""A stacked one-suit deal with a short win. Its five deals come late, and the last removes four runs at once."""

import json
import random
import re
from pathlib import Path

from spider_daily.rules.actions import parse_play
from spider_daily.rules.cards import DECK_SIZE
from spider_daily.rules.history import replay
from spider_daily.rules.layouts import COLUMNS, Layout
from spider_daily.rules.modes import MODES
from spider_daily.rules.positions import opening
from spider_daily.rules.records import read_record
from spider_engine.solver.answers import Proof

_COLUMNS = "6789TJ QK6789 TJQK67 89TJQK 6789T JQK67 89TJQ K6789 TJQKJ QKJQK"
_STOCK = "55555555TT 4444444499 3333333388 2222222277 AAAAAAAA66"

EASY = {
    "variant": "spider",
    "suits": 1,
    "layout": {
        "columns": [[rank + "S" for rank in column] for column in _COLUMNS.split()],
        "stock": [rank + "S" for rank in _STOCK.replace(" ", "")],
    },
}
_WIN = """
    4>0:1 4>0:1 4>0:1 4>0:1 6>3:1 6>3:1 6>3:1 6>3:1 5>6:1 5>0:1 4>2:1 5>4:1 5>4:1 0>4:6 0>5:1 0>5:1 0>1:1
    0>1:1 0>1:1 3>0:5 3>9:1 3>9:1 3>8:1 3>8:1 2>3:2 2>6:1 3>0:3 2>3:1 2>3:1 8>3:3 6>3:3 8>6:1 2>8:1 8>6:2
    7>2:1 2>6:2 9>2:3 8>9:1 7>5:1 7>5:1 1>8:4 1>6:1 1>6:1 1>5:1 9>1:2 8>2:5 1>8:3 9>1:1 1>9:2 7>1:1
    deal deal deal deal deal 6>9:5 7>8:5 9>7:1 1>6:6 5>7:11
"""
EASY_WIN = _WIN.split()


def _proofs():
    """A mode, a seed and a win on each line, so that a test can open dailies without waiting for the solver."""
    for line in Path(__file__).with_name("proofs.txt").read_text().splitlines():
        slug, seed, *win = line.split()
        yield MODES[slug], Proof(seed, tuple(map(parse_play, win)))


PROOFS = dict(_proofs())


def as_json(layout):
    return {"columns": layout.columns, "stock": layout.stock}


def as_solvitaire(layout):
    piles = [[*map(str.lower, pile[:-1]), pile[-1]] for pile in layout.columns]
    text = json.dumps({"tableau piles": piles, "stock": layout.stock[::-1]})
    return json.loads(re.sub(r'"[tT](?=.")', '"10', text))


def with_unseen_shuffled(layout, record, seed):
    """Other cards in every place that the record's actions never showed."""
    played = read_record(json.dumps(record).encode())
    positions = [
        opening(layout),
        *(state.position for state, _ in replay(played.mode, layout, played.actions)),
    ]
    unseen = [
        depth * COLUMNS + column
        for column in range(COLUMNS)
        for depth in range(min(position.columns[column].hidden for position in positions))
    ]
    unseen += range(DECK_SIZE - COLUMNS * min(position.stock_rows for position in positions), DECK_SIZE)
    cards = re.findall("..", layout.text)
    others = dict(zip(unseen, random.Random(seed).sample(unseen, len(unseen)), strict=True))
    shuffled = Layout.of(cards[others.get(place, place)] for place in range(DECK_SIZE))
    assert shuffled != layout
    return shuffled


FREE_WINS = {
    seed: actions
    for seed, *actions in map(str.split, Path(__file__).with_name("free_wins.txt").read_text().splitlines())
}
"""One-suit seeds that no contest has, each with a win."""
