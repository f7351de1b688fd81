"""The fixture games that both the Python rules and the browser's are held to.

Each step is an action and what comes of it. `python -m tests.scripts.games` plays them anew.
"""

import json
import random
import re
import zlib
from pathlib import Path

from app.play.games.views import rule_flags
from spider_daily.rules.actions import parse_action
from spider_daily.rules.errors import Refusal
from spider_daily.rules.history import State, act
from spider_daily.rules.judge import fullest_move
from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import MODES
from spider_daily.rules.positions import Position, can_deal, legal_moves, opening
from spider_daily.rules.records import read_record
from spider_daily.rules.seeds import layout_for
from tests.support.deals import EASY, EASY_WIN, PROOFS

FILE = Path(__file__).with_name("games.json")
_SEEDS = ("spider", "hämähäkki 🕷", *("x" * length for length in (52, 53, 54, 61, 128)))
_TOO_FEW_TO_DEAL = "1SSSSSSS|0KS QS|0JS|0|0|0|0|0|0|0|0"
_STUCK = "0SSSSSSS|" + "|".join(["0KS"] * 10)


class Game:
    def __init__(self, slug, layout, start=None):
        self.mode, self.layout, self.log = MODES[slug], Layout(layout.replace(" ", "")), []
        self.state = State(Position.from_text(start) if start else opening(self.layout))

    def outcome_of(self, action):
        try:
            self.state, entry = act(
                self.mode, self.layout, self.state, parse_action(action), lambda number: self.log[number - 1]
            )
        except Refusal as refusal:
            return json.loads(json.dumps({**refusal.message.to_json(), "columns": refusal.columns}))
        self.log.append(entry)
        return self._summary()

    def _summary(self):
        """The position, the counts, what can be done, and a checksum of the legal and the fullest moves."""
        mode, state, position = self.mode, self.state, self.state.position
        legal, deals = legal_moves(mode, position), can_deal(mode, position)
        fullest = [
            fullest_move(mode, position, source, target) for source in range(10) for target in range(10)
        ]
        checksum = zlib.crc32(" ".join([*sorted(map(str, legal)), *map(str, fullest)]).encode())
        status = "won" if position.won else "playing" if legal or deals else "stuck"
        undoes = mode.undo and state.undo_top and not position.won
        can = "d" * deals + "u" * bool(undoes) + "r" * bool(state.redo_top)
        return f"{position.to_text()} ; {state.moves} {state.undos} {state.score} {status} [{can}] {checksum}"


def _played(slug, layout, choose, start=None):
    cards = " ".join(re.findall("..", layout.text))
    game = Game(slug, cards, start)
    steps = [[action, game.outcome_of(action)] for action in choose(game)]
    return {"mode": slug, "flags": rule_flags(game.mode), "layout": cards, "start": start, "steps": steps}


def _at_random(game):
    chance = random.Random(game.mode.slug)
    for _ in range(90):
        legal = legal_moves(game.mode, game.state.position)
        guess = f"{chance.randrange(10)}>{chance.randrange(10)}:{chance.choice([1, 1, 2, 3])}"
        choices = [guess, "deal", "undo", "redo", str(chance.choice(legal)) if legal else "deal"]
        yield chance.choices(choices, [6, 2, 3, 2, 10])[0]


def _fixtures():
    easy, proof = read_record(json.dumps(EASY).encode()).layout, PROOFS[MODES["black-widow-4"]]
    deals_back = [*EASY_WIN[:55], "undo", "undo", "redo", "redo", *EASY_WIN[55:]]
    games = [
        *(
            _played(slug, layout_for("agree", MODES[slug].suits), _at_random)
            for slug in ("spider-2", "black-widow-4", "spider-1-no-undo")
        ),
        _played("spider-1", easy, lambda _: ["undo", *deals_back, "undo"]),
        _played("spider-1", easy, lambda _: [*EASY_WIN[:19], "deal", "0>1:1", "4>0:1", "5>4:1"]),
        _played("spider-1-relaxed", easy, lambda _: [*EASY_WIN[:19], "deal", "undo", "redo"]),
        _played("black-widow-4", layout_for(proof.seed, 4), lambda _: map(str, proof.solution)),
        *(
            _played(slug, easy, lambda _: ["deal", "2>0:1"], _TOO_FEW_TO_DEAL)
            for slug in ("spider-1", "spider-1-no-undo")
        ),
        _played("spider-1", easy, lambda _: ["0>1:1", "deal"], _STUCK.replace("0KS|0KS", "0KS QS|0KS", 1)),
        _played("spider-1", easy, lambda _: ["0>1:1"], _STUCK.replace("0KS|0KS", "05S 9S|0", 1)),
    ]
    return {"seeds": {seed: layout_for(seed, 4).text for seed in _SEEDS}, "games": games}


if __name__ == "__main__":
    text = json.dumps(_fixtures(), ensure_ascii=False)
    FILE.write_text(re.sub(r', (?=\["|\{"mode)', ",\n", text) + "\n", encoding="utf-8")
