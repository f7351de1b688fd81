"""Puzzles and mistakes, for tests that need one."""

from spider_daily.puzzles import shipped
from spider_daily.puzzles.puzzle import after_move, reaches
from spider_daily.rules.positions import legal_moves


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


def after_each_move(mode, table):
    for move in legal_moves(mode, table):
        if table.columns[move.target].cards or not table.columns[move.target].hidden:
            yield move, after_move(mode, table, move)


def fewest_moves(asked):
    """By a plain search with the library's rules, which shares nothing with the miner's kernel."""
    tables, seen = [asked.table], set()
    for moves in range(1, asked.moves + 1):
        following = []
        for table in tables:
            for _, after in after_each_move(asked.mode, table):
                if reaches(asked.goal, asked.table, after):
                    return moves
                if (key := tuple(sorted(after.columns))) not in seen:
                    seen.add(key)
                    following.append(after)
        tables = following
    return None
