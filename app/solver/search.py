"""Attempt after attempt on one position, until there is a verdict or the budget is spent."""

from app.solver.attempts import Puzzle, Workbench
from app.solver.budget import Budget
from app.solver.kernels.memory import MAX_BOARDS
from app.solver.outcomes import Outcome, Solution
from app.solver.styles import shortening_styles, winning_styles

# After this many failed beams, look for a proof of loss among this many boards.
_EARLY_PROOFS = {1: 2_000, 8: 50_000}
# Each deal multiplies the positions, so a large proof can succeed only near the end of the stock.
_LATE_PROOFS = {1: 2_000, 4: 30_000, 9: 300_000, 14: MAX_BOARDS}


def decide(bench: Workbench, puzzle: Puzzle, budget: Budget) -> Outcome:
    if puzzle.position.won:
        return Outcome("winnable", (), budget.elapsed)
    proofs = _LATE_PROOFS if puzzle.deals_left <= 1 else _EARLY_PROOFS
    for number, style in enumerate(winning_styles(), 1):
        if solution := bench.beam(puzzle, style, budget):
            return Outcome("winnable", solution, budget.elapsed)
        if number in proofs:
            verdict, solution = bench.exhaust(puzzle, proofs[number], budget)
            if verdict != "unknown":
                return Outcome(verdict, solution, budget.elapsed)
        if budget.spent:
            break
    return Outcome("unknown", None, budget.elapsed)


def shorten(bench: Workbench, puzzle: Puzzle, solution: Solution, budget: Budget) -> Solution:
    """The shortest win found within the budget, `solution` included."""
    for style in shortening_styles():
        if budget.spent or len(solution) <= 1:
            break
        solution = bench.beam(puzzle, style, budget, to_beat=len(solution)) or solution
    return solution
