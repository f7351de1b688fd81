"""Puzzles and mistakes, for tests that need one."""

from spider_daily.puzzles import shipped


def solution_of(puzzle):
    return [str(move) for move in shipped()[puzzle["id"]].solution]


def attempt(player, puzzle, actions, **fields):
    return player.post(f"/puzzles/{puzzle['id']}/attempts", {"actions": actions, **fields}, 201)


def solve(player, puzzle, **fields):
    return attempt(player, puzzle, solution_of(puzzle), **fields)


def a_mistake(player, game=None):
    """The path and the decision of the worst one in a game of dealing every row at once."""
    game = game or player.deal(suits=2, seed="spider")
    report = player.report(player.play(player.play_all(game, ["deal"] * 5), "resign"))
    worst = report["decisions"][report["costliest"][0]]
    return f"/games/{game['id']}/mistakes/{worst['after']}", worst
