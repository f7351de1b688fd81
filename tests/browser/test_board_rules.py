"""The page's few rules, held to the server's."""

import json
import random
from itertools import pairwise
from operator import itemgetter

import pytest

from spider_daily.rules.actions import Move, parse_action
from spider_daily.rules.errors import Refusal
from spider_daily.rules.judge import check_deal, check_move, fullest_move
from spider_daily.rules.modes import VARIANTS
from spider_daily.rules.positions import Column, Position
from tests.support.deals import EASY, EASY_WIN

_ASK = """async ([games, actions]) => {
  const main = document.querySelector('script[type=module]').src;
  const judge = await import(new URL('judge.js', main));
  const {foresee} = await import(new URL('timeline.js', main));
  return JSON.stringify(games.map((game, index) => {
    const legal = [], refusals = {};
    game.columns.forEach(({cards}, from) => game.columns.forEach((_, to) => {
      for (let count = 1; count <= cards.length; count++) {
        const refusal = judge.whyNotMoved(game, {from, to, count});
        if (refusal) refusals[`${from}>${to}:${count}`] = refusal;
        else legal.push({from, to, count});
      }
    }));
    const fullest = game.columns.map((_, from) => game.columns.map((_, to) => judge.fullestCount(game, from, to)));
    const next = actions[index] && foresee({game, past: null, future: null}, actions[index]).game;
    return {legal, refusals, fullest, deal: judge.whyNotDealt(game), next};
  }));
}"""


def refusal_by(check, *arguments):
    try:
        check(*arguments)
    except Refusal as refusal:
        return {"message": refusal.detail, "columns": list(refusal.columns)}
    return None


def play_through(board, choose):
    """The server's game before each action and after the last, and the actions."""
    games, actions = [board.game()], []
    while action := choose(games[-1]):
        route, body = ("deal-stock", {}) if action == "deal" else ("move", action)
        games.append(board.call("POST", f"/games/{board.game_id}/{route}", body))
        actions.append(action)
    return games, actions


def assert_page_agrees(board, games, actions):
    answers = json.loads(board.page.evaluate(_ASK, [games, actions]))
    for game, answer in zip(games, answers, strict=True):
        variant = VARIANTS[game["variant"]]
        columns = tuple(Column(column["hidden"], tuple(column["cards"])) for column in game["columns"])
        position = Position(columns, game["stock_rows"], "".join(game["completed"]))
        assert answer["legal"] == sorted(game["legal_moves"], key=itemgetter("from", "to", "count"))
        assert answer["deal"] == refusal_by(check_deal, position)
        assert answer["fullest"] == [
            [fullest_move(variant, position, source, target).count for target in range(10)]
            for source in range(10)
        ]
        for move, refusal in answer["refusals"].items():
            assert refusal == refusal_by(check_move, variant, position, parse_action(move))

    for answer, (before, after) in zip(answers, pairwise(games), strict=False):
        if after["last_action"] == "deal" and after["completed"] != before["completed"]:
            continue  # Only the server knows the cards that completed these runs.
        for field in "moves", "score", "completed", "stock_rows":
            assert answer["next"][field] == after[field]
        for foreseen, actual in zip(answer["next"]["columns"], after["columns"], strict=True):
            assert foreseen["hidden"] == actual["hidden"]
            assert all(a in (b, "??") for a, b in zip(foreseen["cards"], actual["cards"], strict=True))


@pytest.mark.parametrize(("variant", "suits"), [("spider", 2), ("black_widow", 4)])
def test_moves_refusals_and_outcomes_are_the_servers_in_random_play(board, variant, suits):
    chance = random.Random(1)

    def choose(game):
        if game["can_deal"] and (game["moves"] % 10 == 9 or not game["legal_moves"]):
            return "deal"
        return game["moves"] < 60 and game["legal_moves"] and chance.choice(game["legal_moves"])

    board.deal({"variant": variant, "suits": suits, "seed": "agree"})
    games, actions = play_through(board, choose)
    assert len(actions) > 20
    assert_page_agrees(board, games, actions)


def test_they_are_the_servers_too_with_empty_columns_and_whole_runs(board):
    def choose(game):
        if game["status"] == "won":
            return None
        move = parse_action(EASY_WIN[game["moves"]])
        return (
            {"from": move.source, "to": move.target, "count": move.count}
            if isinstance(move, Move)
            else "deal"
        )

    board.deal(EASY)
    assert_page_agrees(board, *play_through(board, choose))
