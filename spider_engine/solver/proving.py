"""Proving that a position, or a new deal, can be won."""

from spider_daily.rules.layouts import Layout
from spider_daily.rules.modes import Mode
from spider_daily.rules.positions import Position, opening
from spider_daily.rules.seeds import casual_seed, layout_for, secret_seed
from spider_engine.solver.answers import Proof, SearchResult
from spider_engine.solver.attempts import OpenTable, SearchMemory
from spider_engine.solver.budget import Budget, Clock
from spider_engine.solver.search import decide, shorten

# Someone is waiting for the answer, and the first moments of shortening gain the most.
SHORTENING_SECONDS = 0.3
# Trying another seed is quicker than solving a hard one.
_SECONDS_PER_SEED = 1


def analyse(
    memory: SearchMemory, mode: Mode, layout: Layout, position: Position, budget: Budget
) -> SearchResult:
    table = OpenTable(mode, layout, position)
    found = decide(memory, table, budget)
    if found.solution is None:
        return found
    solution = shorten(memory, table, found.solution, budget.part(SHORTENING_SECONDS))
    return SearchResult("winnable", solution, budget.elapsed)


def prove_deal(memory: SearchMemory, mode: Mode, secret: bool, shorten_seconds: float, clock: Clock) -> Proof:
    while True:
        seed = secret_seed() if secret else casual_seed()
        layout = layout_for(seed, mode.suits)
        table = OpenTable(mode, layout, opening(layout))
        if solution := decide(memory, table, Budget(_SECONDS_PER_SEED, clock)).solution:
            return Proof(seed, shorten(memory, table, solution, Budget(shorten_seconds, clock)))
