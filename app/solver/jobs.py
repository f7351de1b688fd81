"""What the solver's process can be asked to do."""

from app.rules.layouts import Layout
from app.rules.positions import Position, opening
from app.rules.seeds import casual_seed, layout_for, secret_seed
from app.rules.variants import Mode, Variant
from app.solver.attempts import Puzzle, Workbench
from app.solver.budget import Budget
from app.solver.outcomes import Outcome, Proof
from app.solver.search import decide, shorten

# Someone is waiting for the answer, and the first moments of shortening gain the most.
TIDYING_SECONDS = 0.3
# Another seed is quicker than a hard one.
_SECONDS_PER_SEED = 1


def analyse(
    bench: Workbench, variant: Variant, layout: Layout, position: Position, seconds: float
) -> Outcome:
    puzzle, budget = Puzzle(variant, layout, position), Budget(seconds)
    outcome = decide(bench, puzzle, budget)
    if outcome.solution is None:
        return outcome
    solution = shorten(bench, puzzle, outcome.solution, budget.part(TIDYING_SECONDS))
    return Outcome("winnable", solution, budget.elapsed)


def prove_deal(bench: Workbench, mode: Mode, secret: bool, shorten_seconds: float) -> Proof:
    while True:
        seed = secret_seed() if secret else casual_seed()
        layout = layout_for(seed, mode.suits)
        puzzle = Puzzle(mode.variant, layout, opening(layout))
        if solution := decide(bench, puzzle, Budget(_SECONDS_PER_SEED)).solution:
            return Proof(seed, shorten(bench, puzzle, solution, Budget(shorten_seconds)))
