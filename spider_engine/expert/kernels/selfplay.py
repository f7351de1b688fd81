"""One game of self-play, made into examples by TD(λ). Only training imports this.

Most of the noise in a target is the luck of the next card. The network's value without search measures that
luck, and its mean is cheap to find, so it serves as a control variate: the target keeps its mean and loses most of
its variance.
"""

from typing import Annotated, Protocol

from spider_engine.compiler import inlined, inner, kernel
from spider_engine.expert.kernels.bits import copy
from spider_engine.expert.kernels.chance import (
    GLANCE,
    expected_value,
    list_unseen,
    random_below,
    reveal,
    root_value,
)
from spider_engine.expert.kernels.ends import DISCOUNT, final_value
from spider_engine.expert.kernels.features import runs_removed
from spider_engine.expert.kernels.learning import Example
from spider_engine.expert.kernels.memory import (
    COLUMNS,
    NOTHING_NEW,
    RUNS_TO_WIN,
    STOCK_ROWS,
    Memory,
    Space,
    Table,
)
from spider_engine.expert.kernels.network import sigmoid
from spider_engine.expert.kernels.nodes import write_table
from spider_engine.expert.kernels.search import search

MOST_DECISIONS = 64
"""Each turns one of 44 cards, removes one of 8 runs or deals one of 5 rows."""
GLANCES = 26
EXTRA_DEALS = 3
"""Deals are few and decide much, so each is tried with other cards too."""
PATIENCE = 2000


class Decision(Protocol):
    start: Table
    midway: Table
    end: Table
    deals: bool
    best: float
    """The value of the best line from the start, whether or not it was played."""
    value: float
    """The network's value of `end`."""
    discount: float
    correction: float
    """What to add to the value of the next decision to take out the luck of the cards in between."""


class Game(Protocol):
    # Settings.
    budget: int
    trace_decay: float
    explores_in: int
    """One decision in this many plays a line other than the best."""
    window: int
    """The size of the ring buffer of examples."""

    # Results.
    example_count: int
    decision_count: int
    moves: int
    won: bool
    decisions: Annotated[list[Decision], MOST_DECISIONS]


@inlined
def remember(game: Game, examples: list[Example], table: Table, deals: bool, target: float) -> None:
    example = examples[game.example_count % game.window]
    copy(example.table, table)
    example.deals, example.target = deals, target
    game.example_count += 1


@inner
def draw(space: Space, table: Table, deals: bool) -> None:
    unseen = list_unseen(space, table)
    reveal(space, table, deals, unseen, random_below(space, max(unseen, 1)))


@inner
def decide(space: Space, game: Game, decision: Decision) -> None:
    best = space.ends[0]
    decision.best = best.value * (1 - DISCOUNT * space.nodes[best.node].moves)
    number, deals = best.node, best.deals
    if random_below(space, game.explores_in) == 0:
        # Sometimes a random node is played, so that the network also knows the tables that weaker players reach.
        other = space.ends[random_below(space, min(space.end_count, 4))]
        number, deals = other.node, other.deals
        stray = random_below(space, space.node_count)
        if random_below(space, 3) == 0 and space.nodes[stray].event != NOTHING_NEW:
            number, deals = stray, False
    node = space.nodes[number]
    decision.deals, decision.discount = deals, 1 - DISCOUNT * node.moves
    decision.value = sigmoid(node.dealing if deals else node.standing)
    game.moves += node.moves + deals
    copy(decision.start, space.root)
    write_table(space, node, decision.end)
    while number and (space.nodes[number].event != NOTHING_NEW or random_below(space, 2)):
        number = space.nodes[number].parent
    write_table(space, space.nodes[number], decision.midway)


@inner
def learn_backwards(space: Space, game: Game, examples: list[Example]) -> None:
    target = final_value(space.root)
    if not game.won:
        remember(game, examples, space.root, False, target)
    for index in range(game.decision_count - 1, -1, -1):
        decision = game.decisions[index]
        target += decision.correction
        if runs_removed(decision.end) < RUNS_TO_WIN:
            for _ in range(1 + decision.deals):
                remember(game, examples, decision.end, decision.deals, target)
        target = decision.best + game.trace_decay * decision.discount * (target - decision.value)
        if random_below(space, 4):
            remember(
                game, examples, decision.start if random_below(space, 4) else decision.midway, False, target
            )


@kernel
def play_game(memory: Memory, games: list[Game], tables: list[Table], examples: list[Example]) -> None:
    """`tables` is scratch. The cards come from `random`, each when it is first seen."""
    space, game, table = memory[0], games[0], tables[0]
    for column in range(COLUMNS):
        table.piles[column].hidden, table.piles[column].size = 6 if column < 4 else 5, 0
    for suit in range(4):
        table.removed[suit] = 0
    table.stock_rows = STOCK_ROWS
    draw(space, table, False)
    game.decision_count = game.moves = 0
    share = 0.0

    while runs_removed(space.root) < RUNS_TO_WIN:
        search(memory, game.budget, PATIENCE)
        if game.decision_count:
            searched = space.ends[0].value if space.end_count else final_value(space.root)
            if space.end_count:
                searched *= 1 - DISCOUNT * space.nodes[space.ends[0].node].moves
            surprise = searched - sigmoid(space.nodes[0].standing)
            game.decisions[game.decision_count - 1].correction += share * surprise - searched
        if not space.end_count:
            break
        decision = game.decisions[game.decision_count]
        game.decision_count += 1
        decide(space, game, decision)
        copy(table, decision.end)
        seed = random_below(space, 1 << 30)
        decision.correction = expected_value(memory, tables, decision.deals, GLANCES, GLANCE, seed)
        extra = EXTRA_DEALS * decision.deals
        share = 1 / (1 + extra)
        for _ in range(extra):
            draw(space, table, True)
            searched = root_value(memory, game.budget)
            decision.correction += share * (searched - sigmoid(space.nodes[0].standing))
            remember(game, examples, space.root, False, searched)
        draw(space, table, decision.deals)

    game.won = runs_removed(space.root) == RUNS_TO_WIN
    if game.won:
        game.decisions[game.decision_count - 1].correction = 0
    learn_backwards(space, game, examples)
