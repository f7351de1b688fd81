"""Attempt after attempt on one position, until there is a verdict or the budget is spent."""

from spider_engine.solver.answers import SearchResult, Solution
from spider_engine.solver.attempts import OpenTable, SearchMemory
from spider_engine.solver.budget import Budget
from spider_engine.solver.kernels.memory import MAX_NODES
from spider_engine.solver.styles import shortening_styles, winning_styles

# After this many failed beams, look for a proof of loss among this many nodes.
_EARLY_PROOFS = {1: 2_000, 8: 50_000}
# Each deal multiplies the positions, so a large proof can succeed only near the end of the stock.
_LATE_PROOFS = {1: 2_000, 4: 30_000, 9: 300_000, 14: MAX_NODES}


def decide(memory: SearchMemory, table: OpenTable, budget: Budget) -> SearchResult:
    if table.position.won:
        return SearchResult("winnable", (), budget.elapsed)
    proofs = _LATE_PROOFS if table.deals_left <= 1 else _EARLY_PROOFS
    for number, style in enumerate(winning_styles(), 1):
        if solution := memory.beam(table, style, budget):
            return SearchResult("winnable", solution, budget.elapsed)
        if number in proofs:
            verdict, solution = memory.exhaust(table, proofs[number], budget)
            if verdict != "unknown":
                return SearchResult(verdict, solution, budget.elapsed)
        if budget.spent:
            break
    return SearchResult("unknown", None, budget.elapsed)


def shorten(memory: SearchMemory, table: OpenTable, solution: Solution, budget: Budget) -> Solution:
    """The shortest win found within the budget, `solution` included."""
    for style in shortening_styles():
        if budget.spent or len(solution) <= 1:
            break
        solution = memory.beam(table, style, budget, to_beat=len(solution)) or solution
    return solution
